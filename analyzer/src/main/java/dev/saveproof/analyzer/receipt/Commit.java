package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.index.Site;

/** One passing of a point at which a handler's changes may become stored. */
final class Commit {
  final Site site;
  final Context context;

  /** Whether the handler only waits here, for a save that something else makes. */
  final boolean isWait;

  Commit(Site site, Context context, boolean isWait) {
    this.site = site;
    this.context = context;
    this.isWait = isWait;
  }
}
