package dev.saveproof.analyzer.platform;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A library that is described instead of analysed. It is known by its text, under any name, and by
 * its usual names when it is not installed.
 */
public enum Library {
  PROFILE_STORE(
      List.of("profilestore"),
      ":StartSessionAsync(",
      "OnSessionEnd",
      "UpdateAsync",
      "ForceLoadSession"),
  PROFILE_SERVICE(
      List.of("profileservice"),
      ":LoadProfileAsync(",
      ":ListenToRelease(",
      "UpdateAsync",
      "ForceLoadSession"),
  DATASTORE2(List.of("datastore2"), "function DataStore2.Combine(", "function DataStore2.__call("),
  LAPIS(List.of("lapis"), "createCollection", "setConfig", "script.Internal"),
  DOCUMENT_SERVICE(List.of("documentservice"), "script.DocumentStore", "script.Document)"),
  LYRA(List.of("lyra"), "createPlayerStore", "script.PlayerStore"),
  PROMISE(List.of("promise"), ":andThen(", "function Promise.new(", ":catch("),
  KNIT(List.of("knit"), "script.KnitServer", "KnitClient"),
  /** Any class of signals. Followed into, it would call every handler for every event. */
  SIGNAL(
      List.of("signal", "goodsignal", "fastsignal", "lemonsignal"),
      "function Signal:Connect(",
      "function Signal:Fire("),
  /** Holders of connections, such as Trove. */
  CLEANUP(List.of("trove", "maid", "janitor"));

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> fingerprints;

  Library(List<String> names, String... fingerprints) {
    this.names = names;
    this.fingerprints = List.of(fingerprints);
  }

  public static @Nullable Library named(String module) {
    String name = module.toLowerCase(Locale.ROOT);
    for (Library library : values()) {
      if (library.names.contains(name)) {
        return library;
      }
    }
    return null;
  }

  public static @Nullable Library withText(String source) {
    for (Library library : values()) {
      if (library.isIn(source)) {
        return library;
      }
    }
    return null;
  }

  private boolean isIn(String source) {
    for (String fingerprint : fingerprints) {
      if (!source.contains(fingerprint)) {
        return false;
      }
    }
    return !fingerprints.isEmpty();
  }

  /** Whether it loads, autosaves and flushes the saves that it is given. */
  public boolean ownsSaves() {
    return switch (this) {
      case PROFILE_STORE, PROFILE_SERVICE, DATASTORE2, LAPIS, DOCUMENT_SERVICE, LYRA -> true;
      case PROMISE, KNIT, SIGNAL, CLEANUP -> false;
    };
  }
}
