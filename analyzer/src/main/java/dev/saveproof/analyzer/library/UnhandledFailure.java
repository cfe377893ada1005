package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.index.Site;

/**
 * What a game does with a library's failed load, where that is not to handle it.
 *
 * @param site where it does so; the load itself if it does nothing
 */
public record UnhandledFailure(Kind kind, Site site) {
  /** The ways not to handle it. */
  public enum Kind {
    USED,
    REPLACED,
    UNNOTICED
  }
}
