package dev.saveproof.analyzer.value;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import org.jspecify.annotations.Nullable;

/** One of the things that a {@link Value} can be. */
public sealed interface Atom
    permits Atom.Basic,
        Atom.Num,
        Atom.Text,
        Atom.Closure,
        Atom.Store,
        Atom.Named,
        Atom.Settler,
        Obj {
  /** Whether two atoms stand for the same thing. */
  default boolean isSame(Atom other) {
    return this == other;
  }

  /** The atoms without parts. */
  enum Basic implements Atom {
    NIL,
    TRUE,
    FALSE,
    /** Anything but nil and false. */
    SOME,
    /** Whatever a cell held before this walk; never seen outside {@link Memory}'s callers. */
    UNTOUCHED;

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    final int bit = 1 << ordinal();
  }

  record Num(double value) implements Atom {
    @Override
    public boolean isSame(Atom other) {
      return other instanceof Num num && Double.compare(value, num.value) == 0;
    }
  }

  /** A string, or a user id, as one of the {@link Patterns}. */
  record Text(String pattern, boolean isConstant) implements Atom {
    public Text(String pattern) {
      this(pattern, Patterns.isConstant(pattern));
    }

    @Override
    public boolean isSame(Atom other) {
      return other instanceof Text text && pattern.equals(text.pattern);
    }
  }

  /** A function with the variables around it. */
  record Closure(FunctionThing function, @Nullable Frame parent, Wrapping wrapping)
      implements Atom {
    /** What calling it does besides running it. */
    public enum Wrapping {
      NONE,
      THREAD,
      PROMISE
    }

    public Closure wrappedIn(Wrapping other) {
      return new Closure(function, parent, other);
    }

    @Override
    public boolean isSame(Atom other) {
      return other instanceof Closure closure
          && function == closure.function
          && parent == closure.parent
          && wrapping == closure.wrapping;
    }
  }

  /** A data store. Its address has no key yet. */
  record Store(Address address) implements Atom {
    @Override
    public boolean isSame(Atom other) {
      return other instanceof Store store && address.isSameAs(store.address);
    }
  }

  /** A builtin, a request as a value, pages, or something from a module that is not analysed. */
  record Named(Thing thing) implements Atom {
    @Override
    public boolean isSame(Atom other) {
      return other instanceof Named named && thing == named.thing;
    }
  }

  /** The function that resolves a promise, or the one that rejects it. */
  record Settler(Obj promise, boolean resolves) implements Atom {}
}
