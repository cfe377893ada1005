package dev.saveproof.analyzer.value;

import dev.saveproof.analyzer.index.Site;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table, an instance or a promise. */
public final class Obj extends Holder implements Atom {
  /** The key of entries whose own keys are not known. */
  public static final Object REST = new Object();

  public static final Object METATABLE = new Object();

  /** What kind of object it is. */
  public enum Kind {
    TABLE,
    PROMISE,
    /** An instance that a script made. */
    MADE,
    /** Whatever the place has under some name: a child, a property or a signal. */
    PLACEHOLDER,
    /** The one player that a walk follows, who stands for each of them. */
    PLAYER
  }

  private final Kind kind;
  private final String identity;
  private final String name;
  private final @Nullable Site site;
  private final @Nullable Obj source;
  private @Nullable Map<String, Obj> placeholders;

  // Scratch space for Memory.deepMarks.
  @Nullable Object foundBy;
  @Nullable Object markedIn;
  long marksInside;

  private Obj(Kind kind, String identity, String name, @Nullable Site site, @Nullable Obj source) {
    this.kind = kind;
    this.identity = identity;
    this.name = name;
    this.site = site;
    this.source = source;
  }

  /** The player, or an object at the root of all placeholders. */
  public static Obj named(Kind kind, String name) {
    return new Obj(kind, name, name, null, null);
  }

  public static Obj madeAt(Kind kind, Site site, String name) {
    return new Obj(kind, site.unit().id() + ":" + site.node().id(), name, site, null);
  }

  /** A shallow copy, which is still to be given its original's cells. */
  public Obj copy() {
    return new Obj(kind, identity, name, site, this);
  }

  /** The same object for the same name, every time. */
  public Obj placeholder(String child) {
    if (placeholders == null) {
      placeholders = new HashMap<>();
    }
    Obj known = placeholders.get(child);
    if (known == null) {
      known = new Obj(Kind.PLACEHOLDER, identity + "/" + child, child, null, this);
      placeholders.put(child, known);
    }
    return known;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isInstance() {
    return kind != Kind.TABLE && kind != Kind.PROMISE;
  }

  /** Equal for the objects that play the same part in different walks. */
  public String identity() {
    return identity;
  }

  /** A placeholder's name, or the class of an instance that a script made. */
  public String name() {
    return name;
  }

  /** The expression that made it. */
  public @Nullable Site site() {
    return site;
  }

  /** A placeholder's parent, or a copy's original. */
  public @Nullable Obj source() {
    return source;
  }
}
