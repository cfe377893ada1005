package dev.saveproof.analyzer.effect;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import org.jspecify.annotations.Nullable;

/** A place where the engine starts a thread. */
public final class Entry {
  private final Trigger trigger;
  private final Site site;
  private final FunctionThing function;
  private final @Nullable Context origin;
  private final Start start;

  public Entry(
      Trigger trigger, Site site, FunctionThing function, @Nullable Context origin, Start start) {
    this.trigger = trigger;
    this.site = site;
    this.function = function;
    this.origin = origin;
    this.start = start;
  }

  public Trigger trigger() {
    return trigger;
  }

  /** The call or assignment that connects it; for a script or an export, the function itself. */
  public Site site() {
    return site;
  }

  public FunctionThing function() {
    return function;
  }

  /** Where the connecting code was running. Absent for a script and an export. */
  public @Nullable Context origin() {
    return origin;
  }

  public Start start() {
    return start;
  }

  /** The script or export that, through any number of connections, leads here. */
  public Entry root() {
    Entry entry = this;
    for (Context from = origin; from != null; from = entry.origin) {
      entry = from.entry();
    }
    return entry;
  }
}
