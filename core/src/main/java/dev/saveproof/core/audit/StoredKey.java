package dev.saveproof.core.audit;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.layout.KeyPattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of keys in one store, and who uses it.
 *
 * @param key absent for the requests that take none, such as listings
 * @param isPlayerSave whether either engine saw it loaded for a visit and written back
 */
public record StoredKey(
    Store store,
    @Nullable KeyPattern key,
    boolean isPlayerSave,
    List<Access> reads,
    List<Access> writes) {

  /** A data store under one scope. */
  public record Store(KeyPattern name, KeyPattern scope, Kind kind) {}

  /** How a store is opened. */
  public enum Kind {
    STANDARD,
    ORDERED,
    /** By {@code GetGlobalDataStore}, which takes no name. */
    GLOBAL
  }

  /**
   * One place in the code that makes requests for a key.
   *
   * @param how the request's method, or the library that makes it
   * @param moments when it runs, as in "on leave"
   */
  public record Access(String how, List<String> moments, Span place) {}
}
