package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.index.Site;

/** Something that a transform does to the game, and does again each time that it runs. */
public record SideEffect(Kind kind, Context context, Site site) {
  /** What it does. */
  public enum Kind {
    ADDS,
    INSERTS,
    REMOVES,
    CREATES,
    FIRES,
    KICKS,
    STARTS_THREAD
  }
}
