package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a receipt handler changes. Whether that is saved is known only after the walk. */
final class Change {
  /** Where the changed state lives. */
  enum Home {
    /** Tables and instances on the server. */
    MEMORY,
    /** A value that the handler has read from a store. */
    STORE,
    LIBRARY
  }

  final Site site;
  final Context context;
  final Home home;
  final Value base;
  final Value key;
  final Value value;

  /** Whether what it replaces came from a load. */
  boolean wasLoaded;

  /** Whether doing it twice gives more than doing it once. */
  boolean accumulates;

  boolean recordsId;

  /** Whether the handler itself made the table that it changes. */
  boolean isInNewTable;

  /** The function that it stands in, if that leads to a request or runs in a transform. */
  @Nullable FunctionThing storeCode;

  /** Whether it only makes an empty table, or adds what was paid to a tally in a store. */
  boolean isBookkeeping;

  /** The lookups of the purchase's id on the way to it. */
  final List<Value> lookups = new ArrayList<>();

  /** The writes on the way to it. */
  final List<Commit> follows = new ArrayList<>();

  /** The first write after it, on each path. */
  final List<Commit> commits = new ArrayList<>();

  Change(Site site, Context context, Home home, Value base, Value key, Value value) {
    this.site = site;
    this.context = context;
    this.home = home;
    this.base = base;
    this.key = key;
    this.value = value;
  }

  boolean isGrant() {
    return !isBookkeeping && (!recordsId || (accumulates && key.isNone()));
  }
}
