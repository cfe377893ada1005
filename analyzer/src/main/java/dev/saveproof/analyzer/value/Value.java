package dev.saveproof.analyzer.value;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that an expression can be at one point of a walk, with its {@link Marks}. Immutable. */
public final class Value {
  private static final int OBJECT = 1 << 8;
  private static final int OTHER = 1 << 9;
  private static final int FALSY = Atom.Basic.NIL.bit | Atom.Basic.FALSE.bit;

  public static final Value NONE = new Value(new Atom[0], 0, 0);
  public static final Value NIL = of(Atom.Basic.NIL);
  public static final Value TRUE = of(Atom.Basic.TRUE);
  public static final Value FALSE = of(Atom.Basic.FALSE);
  public static final Value SOME = of(Atom.Basic.SOME);
  public static final Value UNTOUCHED = of(Atom.Basic.UNTOUCHED);
  public static final Value EITHER = TRUE.or(FALSE);
  public static final Value UNKNOWN = SOME.or(NIL).or(FALSE);

  /** Past this many atoms, the rest become {@link Atom.Basic#SOME}. */
  private static final int MAX_ATOMS = 16;

  private final Atom[] atoms;
  private final long marks;

  /** A bit for each basic atom among them, and one for any object: what is asked most often. */
  private final int kinds;

  private Value(Atom[] atoms, long marks, int kinds) {
    this.atoms = atoms;
    this.marks = marks;
    this.kinds = kinds;
  }

  private static int kindOf(Atom atom) {
    if (atom instanceof Atom.Basic basic) {
      return basic.bit;
    }
    return atom instanceof Obj ? OBJECT : OTHER;
  }

  public static Value of(Atom atom) {
    return new Value(new Atom[] {atom}, 0, kindOf(atom));
  }

  public static Value of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  public static Value of(double number) {
    return of(new Atom.Num(number));
  }

  public static Value of(String pattern) {
    Atom.Text text = new Atom.Text(pattern);
    boolean namesPlayer = !text.isConstant() && Patterns.namesPlayer(pattern);
    return new Value(new Atom[] {text}, namesPlayer ? Marks.USER : 0, OTHER);
  }

  /** A string or a name as a script has it, which cannot hold a hole. */
  public static Value ofSource(String text) {
    return new Value(new Atom[] {new Atom.Text(text, true)}, 0, OTHER);
  }

  public List<Atom> atoms() {
    return Arrays.asList(atoms);
  }

  /** For the loops that a walk spends its time in. Callers must not change it. */
  public Atom[] atomArray() {
    return atoms;
  }

  public long marks() {
    return marks;
  }

  public boolean hasMark(long any) {
    return Marks.has(marks, any);
  }

  public Value marked(long more) {
    return (marks | more) == marks ? this : new Value(atoms, marks | more, kinds);
  }

  public Value unmarked(long fewer) {
    return hasMark(fewer) ? new Value(atoms, marks & ~fewer, kinds) : this;
  }

  public boolean isNone() {
    return atoms.length == 0;
  }

  public boolean has(Atom.Basic basic) {
    return (kinds & basic.bit) != 0;
  }

  public boolean has(Atom atom) {
    return has(atom, kindOf(atom));
  }

  private boolean has(Atom atom, int kind) {
    if (kind < OBJECT || (kinds & kind) == 0) {
      return (kinds & kind) != 0;
    }
    boolean isUnique = kind == OBJECT;
    for (Atom own : atoms) {
      if (own == atom || (!isUnique && own.isSame(atom))) {
        return true;
      }
    }
    return false;
  }

  public boolean has(Class<? extends Atom> kind) {
    if (kind == Obj.class) {
      return (kinds & OBJECT) != 0;
    }
    for (Atom own : atoms) {
      if (kind.isInstance(own)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it can be something that the walk knows nothing about. */
  public boolean isVague() {
    return (kinds & Atom.Basic.SOME.bit) != 0;
  }

  /** Whether atoms may have been left out for lack of room. */
  public boolean isFull() {
    return atoms.length > MAX_ATOMS;
  }

  public boolean is(Atom atom) {
    return atoms.length == 1 && atoms[0].isSame(atom);
  }

  public @Nullable Atom single() {
    return atoms.length == 1 ? atoms[0] : null;
  }

  /** The one number that it is, or NaN. */
  public double number() {
    return single() instanceof Atom.Num num ? num.value() : Double.NaN;
  }

  public boolean canBeTruthy() {
    return (kinds & ~FALSY) != 0;
  }

  public boolean canBeFalsy() {
    return (kinds & FALSY) != 0;
  }

  public Value truthy() {
    return without(FALSY);
  }

  public Value falsy() {
    return (has(Atom.Basic.NIL) ? NIL : NONE)
        .or(has(Atom.Basic.FALSE) ? FALSE : NONE)
        .marked(marks);
  }

  public Value without(Atom.Basic unwanted) {
    return without(unwanted.bit);
  }

  private Value without(int basics) {
    if ((kinds & basics) == 0) {
      return this;
    }
    Atom[] kept = new Atom[atoms.length - Integer.bitCount(kinds & basics)];
    int count = 0;
    for (Atom atom : atoms) {
      if (!(atom instanceof Atom.Basic basic) || (basic.bit & basics) == 0) {
        kept[count++] = atom;
      }
    }
    return new Value(kept, marks, kinds & ~basics);
  }

  /** With its numbers forgotten, as after any number of turns of a loop. */
  public Value widened() {
    if (!has(Atom.Num.class)) {
      return this;
    }
    Value wide = SOME.marked(marks);
    for (Atom atom : atoms) {
      wide = atom instanceof Atom.Num ? wide : wide.or(of(atom));
    }
    return wide;
  }

  /** Either this or the other. */
  public Value or(Value other) {
    if (atoms.length == 0 || atoms == other.atoms) {
      return other.marked(marks);
    }
    if (other.kinds < OBJECT && (other.kinds & ~kinds) == 0) {
      return marked(other.marks);
    }
    Atom[] all = atoms;
    int count = atoms.length;
    int allKinds = kinds;
    for (int i = 0; i < other.atoms.length; i++) {
      Atom atom = other.atoms[i];
      int kind = kindOf(atom);
      if (kind >= OBJECT && count >= MAX_ATOMS) {
        if ((allKinds & Atom.Basic.SOME.bit) != 0 || has(atom, kind)) {
          continue;
        }
        atom = Atom.Basic.SOME;
        kind = Atom.Basic.SOME.bit;
      } else if (kind < OBJECT ? (allKinds & kind) != 0 : has(atom, kind)) {
        continue;
      }
      if (all == atoms) {
        all = resized(atoms, count, count + other.atoms.length - i);
      }
      all[count++] = atom;
      allKinds |= kind;
    }
    return all == atoms
        ? marked(other.marks)
        : new Value(
            count == all.length ? all : resized(all, count, count), marks | other.marks, allKinds);
  }

  /** {@link Arrays#copyOf} makes such an array by reflection until the full JIT has compiled it. */
  private static Atom[] resized(Atom[] atoms, int count, int length) {
    Atom[] copy = new Atom[length];
    System.arraycopy(atoms, 0, copy, 0, count);
    return copy;
  }

  /** What it is as part of a key: one of the {@link Patterns}. */
  public String pattern() {
    String found = null;
    for (Atom atom : atoms) {
      String pattern = patternOf(atom);
      if (pattern != null && found != null && !pattern.equals(found)) {
        return Patterns.UNKNOWN;
      }
      found = pattern == null ? found : pattern;
    }
    return found == null || (isVague() && !Patterns.namesPlayer(found)) ? Patterns.UNKNOWN : found;
  }

  private static @Nullable String patternOf(Atom atom) {
    if (atom instanceof Atom.Text text) {
      return text.pattern();
    }
    if (atom instanceof Atom.Num num) {
      return num.value() == Math.rint(num.value())
          ? Long.toString((long) num.value())
          : Patterns.UNKNOWN;
    }
    if (atom instanceof Obj obj) {
      return obj.kind() == Obj.Kind.PLAYER ? Patterns.USER_NAME : Patterns.UNKNOWN;
    }
    return null;
  }
}
