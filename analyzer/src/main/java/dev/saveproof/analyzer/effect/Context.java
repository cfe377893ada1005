package dev.saveproof.analyzer.effect;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a walk got somewhere: a chain of calls, threads and loops back to an {@link Entry}. */
public final class Context {
  /** What one link of the chain is. */
  public enum Kind {
    ENTRY,
    CALL,
    /** A thread that a script starts. */
    THREAD,
    /** The executor or a handler of a promise: a thread whose errors are caught. */
    PROMISE,
    /** A function given to code that is missing, which may or may not catch its errors. */
    HANDOVER,
    PCALL,
    TRANSFORM,
    /** A {@code while} or {@code repeat} loop. */
    LOOP,
    /** A {@code for} loop. */
    EACH;

    public boolean startsThread() {
      return this == ENTRY || this == THREAD || this == PROMISE || this == HANDOVER;
    }

    public boolean isLoop() {
      return this == LOOP || this == EACH;
    }
  }

  private final Kind kind;
  private final Site site;
  private final @Nullable Context parent;
  private final Entry entry;
  private final @Nullable FunctionThing function;
  private final @Nullable Start start;
  private final int depth;
  private final int loopDepth;

  private Context(
      Kind kind,
      Site site,
      @Nullable Context parent,
      Entry entry,
      @Nullable FunctionThing function,
      @Nullable Start start) {
    this.kind = kind;
    this.site = site;
    this.parent = parent;
    this.entry = entry;
    this.function = function;
    this.start = start;
    depth = parent == null ? 0 : parent.depth + 1;
    loopDepth = (parent == null ? 0 : parent.loopDepth) + (kind.isLoop() ? 1 : 0);
  }

  public static Context of(Entry entry) {
    return new Context(Kind.ENTRY, entry.site(), null, entry, null, entry.start());
  }

  public Context inside(Kind inner, Site at, @Nullable Start restart) {
    return new Context(inner, at, this, entry, null, restart);
  }

  public Context calling(FunctionThing callee, Site at, Start restart) {
    return new Context(Kind.CALL, at, this, entry, callee, restart);
  }

  /** The same link in another chain. */
  public Context under(Context outer, Site at) {
    return new Context(kind, at, outer, outer.entry, function, start);
  }

  public Kind kind() {
    return kind;
  }

  public Site site() {
    return site;
  }

  public @Nullable Context parent() {
    return parent;
  }

  public Entry entry() {
    return entry;
  }

  /** The function that a call runs. */
  public @Nullable FunctionThing function() {
    return function;
  }

  /** Present for an entry, a call and a {@code while} or {@code repeat} loop. */
  public @Nullable Start start() {
    return start;
  }

  /** How many links lead here. */
  public int depth() {
    return depth;
  }

  public boolean isInLoop() {
    return loopDepth > 0;
  }

  /** The {@link Marks mark} that this loop's variables carry. */
  public long loopMark() {
    return Marks.ofLoop(loopDepth - 1);
  }

  /** The marks of all the loops around it. */
  public long loopMarks() {
    return loopDepth == 0 ? 0 : (loopMark() * 2 - 1) & Marks.LOOPS;
  }

  /** The link that started the current thread. */
  public Context thread() {
    Context link = this;
    while (!link.kind.startsThread()) {
      link = Objects.requireNonNull(link.parent);
    }
    return link;
  }

  /** The nearest link of a kind in the current thread. */
  public @Nullable Context inThread(Kind wanted) {
    for (Context link = this; link != null; link = link.parent) {
      if (link.kind == wanted) {
        return link;
      }
      if (link.kind.startsThread()) {
        break;
      }
    }
    return null;
  }

  /** Whether an error thrown here is caught. */
  public boolean isProtected() {
    return inThread(Kind.PCALL) != null || thread().kind == Kind.PROMISE;
  }

  /** Whether no script has started the current thread. */
  public boolean isInEntryThread() {
    return thread().kind == Kind.ENTRY;
  }

  public boolean isInTransform() {
    return inThread(Kind.TRANSFORM) != null;
  }

  /** Whether code that is missing was given a function on the way here, in any thread. */
  public boolean isHandedOver() {
    for (Context link = this; link != null; link = link.parent) {
      if (link.kind == Kind.HANDOVER) {
        return true;
      }
    }
    return false;
  }

  public boolean isWithin(Context outer) {
    for (Context link = this; link != null; link = link.parent) {
      if (link == outer) {
        return true;
      }
    }
    return false;
  }

  /** The links from the entry down to this one. */
  public List<Context> chain() {
    List<Context> links = new ArrayList<>();
    for (Context link = this; link != null; link = link.parent) {
      links.add(link);
    }
    Collections.reverse(links);
    return links;
  }

  /** The sites of the {@link #chain}, which are the same for the same way in another walk. */
  public List<Site> sites() {
    List<Site> sites = new ArrayList<>();
    for (Context link : chain()) {
      sites.add(link.site);
    }
    return sites;
  }
}
