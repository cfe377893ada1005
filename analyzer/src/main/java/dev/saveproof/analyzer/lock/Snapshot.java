package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Item;
import dev.saveproof.analyzer.walk.Walker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A stored value, copied out of one walk so that another can read it back. */
final class Snapshot {
  /** Whose a record's server ids and GUIDs are when it is read back. */
  enum Holder {
    THIS_SERVER,
    ANOTHER_SERVER,
    /** They are left out, as is whatever else could say that the record is in use. */
    NOBODY
  }

  /** Marks the parts of a record that may be its lock. */
  static final long LOCK = Marks.spare(0);

  /** No string of bytes equals these. */
  static final Atom OURS = new Atom.Text("\u0110");

  static final Atom THEIRS = new Atom.Text("\u0111");

  static final Snapshot NIL = new Snapshot(Value.NIL, null);
  static final Snapshot UNKNOWN = new Snapshot(Value.SOME, null);

  private static final long TELLING = LOCK | Marks.SERVER | Marks.RANDOM | Marks.CLOCK;
  private static final int MAX_DEPTH = 3;
  private static final int SMALL_TABLE = 4;

  private final Value scalars;
  private final @Nullable Map<Object, Snapshot> fields;

  private Snapshot(Value scalars, @Nullable Map<Object, Snapshot> fields) {
    this.scalars = scalars;
    this.fields = fields;
  }

  static Snapshot of(Walker walker, Value value) {
    return of(walker, value, 0);
  }

  private static Snapshot of(Walker walker, Value value, int depth) {
    Value scalars = Value.NONE.marked(value.marks());
    Value tables = Value.NONE;
    for (Atom atom : value.atoms()) {
      if (!(atom instanceof Obj obj)) {
        scalars = scalars.or(Value.of(atom));
      } else if (obj.kind() == Obj.Kind.TABLE && (depth == 0 || canHoldLock(walker, obj, depth))) {
        tables = tables.or(Value.of(atom));
      } else {
        scalars = scalars.or(Value.SOME);
      }
    }
    if (tables.isNone()) {
      return new Snapshot(scalars, null);
    }
    Map<Object, Snapshot> fields = new LinkedHashMap<>();
    for (Item item : walker.entries(tables)) {
      Atom key = item.key().single();
      if (key instanceof Atom.Text name) {
        fields.put(name.pattern(), of(walker, walker.index(tables, item.key()), depth + 1));
      } else {
        fields.put(
            key instanceof Atom.Num index ? index.value() : Obj.REST,
            of(walker, item.value(), depth + 1));
      }
    }
    return new Snapshot(scalars, fields);
  }

  /** A save can be large, and only its lock has to be read back exactly. */
  private static boolean canHoldLock(Walker walker, Obj table, int depth) {
    int size = walker.memory().keys(table).size();
    return depth < MAX_DEPTH
        && walker.memory().owns(table)
        && ((depth == 1 && size <= SMALL_TABLE)
            || Marks.has(walker.deepMarks(Value.of(table)), TELLING));
  }

  boolean isNil() {
    return fields == null && scalars.is(Atom.Basic.NIL);
  }

  boolean canBeNil() {
    return scalars.has(Atom.Basic.NIL);
  }

  /** Whether it holds something that only the server which wrote it could have made. */
  boolean hasToken() {
    return any(Snapshot::isToken);
  }

  /** Whether it holds a token, a time or a raised flag. */
  boolean canTellOfUse() {
    return any(part -> part.isToken() || part.isTime() || part.isFlag());
  }

  private boolean any(Predicate<Snapshot> test) {
    for (Snapshot field : fields == null ? List.<Snapshot>of() : fields.values()) {
      if (field.any(test)) {
        return true;
      }
    }
    return test.test(this);
  }

  private boolean isToken() {
    if (scalars.has(OURS)) {
      return true;
    }
    return fields == null
        && scalars.hasMark(Marks.SERVER | Marks.RANDOM)
        && scalars.atoms().stream().anyMatch(Snapshot::isOpen);
  }

  static boolean isOpen(Atom atom) {
    return atom == Atom.Basic.SOME
        || (atom instanceof Atom.Text text && text.pattern().contains(Patterns.UNKNOWN));
  }

  private boolean isTime() {
    return fields == null && scalars.hasMark(Marks.CLOCK) && scalars.canBeTruthy();
  }

  private boolean isFlag() {
    return fields == null && scalars.is(Atom.Basic.TRUE);
  }

  /** A new copy, as a read gives it. Its tables are added to {@code made}. */
  Value read(Walker walker, Holder holder, Set<Atom> made) {
    if (holder == Holder.NOBODY && (isToken() || isFlag())) {
      return Value.NIL.marked(LOCK);
    }
    if (isToken()) {
      Value token = Value.of(holder == Holder.THIS_SERVER ? OURS : THEIRS).marked(LOCK);
      return canBeNil() ? token.or(Value.NIL) : token;
    }
    Value plain = scalars.unmarked(~Marks.CLOCK);
    if (isTime() && holder == Holder.ANOTHER_SERVER && plain.number() > 0) {
      // Some locks have only their time to tell their holders apart.
      return Value.of(Math.nextUp(plain.number())).marked(Marks.CLOCK | LOCK);
    }
    if (fields == null) {
      return isTime() || isFlag() ? plain.marked(LOCK) : plain;
    }
    Map<Object, Value> entries = new LinkedHashMap<>();
    fields.forEach((key, field) -> entries.put(key, field.read(walker, holder, made)));
    Value table = walker.newTable(walker.context().site(), entries);
    made.addAll(table.atoms());
    return table.or(plain.unmarked(Marks.CLOCK));
  }
}
