package dev.saveproof.runtime.vm;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place in memory that {@link Vm#walk} found. It can be kept, and read or written later. */
public final class Slot {
  /** What kind of place. */
  public enum Kind {
    /** A table's value under {@link Slot#key}. */
    FIELD,
    /** A variable that a function captured; the key is its name. */
    UPVALUE,
    /** A local, argument or temporary of an active call; valid until that coroutine next runs. */
    LOCAL,
    /** A root, table key, metatable, environment or host object's reference. Read-only. */
    REFERENCE
  }

  private final Kind kind;
  private final @Nullable Slot parent;
  private final @Nullable Object key;
  private final @Nullable Object storage;
  private final int index;

  Slot(
      Kind kind, @Nullable Slot parent, @Nullable Object key, @Nullable Object storage, int index) {
    this.kind = kind;
    this.parent = parent;
    this.key = key;
    this.storage = storage;
    this.index = index;
  }

  public Kind kind() {
    return kind;
  }

  /** The slot through which the walk first reached this slot's holder; null for a root. */
  public @Nullable Slot parent() {
    return parent;
  }

  public @Nullable Object key() {
    return key;
  }

  /** The table, for a {@link Kind#FIELD}. */
  public @Nullable Table table() {
    return kind == Kind.FIELD ? (Table) storage : null;
  }

  /** The present value. */
  public @Nullable Object get() {
    if (kind == Kind.REFERENCE) {
      return storage;
    } else if (storage instanceof Table table) {
      return table.get(key);
    } else if (storage instanceof Cell cell) {
      return cell.get();
    } else if (storage instanceof Registers registers) {
      return registers.get(index);
    }
    return ((Object[]) Objects.requireNonNull(storage))[index];
  }

  /** Replaces the value, without metamethods and even in a frozen table. */
  public void set(@Nullable Object value) {
    if (kind == Kind.REFERENCE) {
      throw new IllegalStateException("a reference is read-only");
    } else if (storage instanceof Table table) {
      table.store(key, Values.normalize(value));
    } else if (storage instanceof Cell cell) {
      cell.set(Values.normalize(value));
    } else if (storage instanceof Registers registers) {
      registers.set(index, Values.normalize(value));
    } else {
      ((Object[]) Objects.requireNonNull(storage))[index] = Values.normalize(value);
    }
  }
}
