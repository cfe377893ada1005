package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.grammar.tree.BinaryOperator;
import java.util.List;

/** Luau's operators on abstract values. */
final class Operators {
  private Operators() {}

  static Value truth(boolean canBeTrue, boolean canBeFalse) {
    return canBeTrue && canBeFalse ? Value.EITHER : Value.of(canBeTrue);
  }

  /** Any operator but {@code and} and {@code or}. */
  static Value apply(BinaryOperator operator, Value left, Value right) {
    return switch (operator) {
      case CONCAT -> concat(List.of(left, right));
      case EQUAL ->
          equal(left, right).marked(left.marks() | right.marks() | singlingOut(left, right));
      case NOT_EQUAL -> not(equal(left, right)).marked(left.marks() | right.marks());
      case LESS -> less(left, right);
      case GREATER -> less(right, left);
      case LESS_EQUAL -> not(less(right, left));
      case GREATER_EQUAL -> not(less(left, right));
      default -> arithmetic(operator, left, right);
    };
  }

  /** Asking whether a player is a certain one gives each a turn of their own. */
  private static long singlingOut(Value left, Value right) {
    return Patterns.namesPlayer(left.pattern()) && Patterns.namesPlayer(right.pattern())
        ? Marks.TURN
        : 0;
  }

  static Value not(Value value) {
    return truth(value.canBeFalsy(), value.canBeTruthy()).marked(value.marks());
  }

  /**
   * A default that is combined with the stored value, as in a sum or a maximum, replaces nothing.
   */
  static long combined(long marks) {
    return Marks.has(marks, Marks.STORED) ? marks & ~Marks.DEFAULTED : marks;
  }

  private static Value arithmetic(BinaryOperator operator, Value left, Value right) {
    double a = left.number();
    double b = right.number();
    double result =
        switch (operator) {
          case ADD -> a + b;
          case SUBTRACT -> a - b;
          case MULTIPLY -> a * b;
          case DIVIDE -> a / b;
          case FLOOR_DIVIDE -> Math.floor(a / b);
          case MODULO -> a - Math.floor(a / b) * b;
          default -> Double.isNaN(a) ? a : Math.pow(a, b);
        };
    long marks =
        combined(left.marks() | right.marks())
            | (operator == BinaryOperator.MODULO ? Marks.TURN : 0);
    return (Double.isNaN(result) ? Value.SOME : Value.of(result)).marked(marks);
  }

  static Value concat(List<Value> parts) {
    StringBuilder text = new StringBuilder();
    long marks = 0;
    long playerMarks = 0;
    boolean namesPlayer = false;
    for (Value part : parts) {
      String pattern = part.pattern();
      text.append(pattern);
      marks |= part.marks();
      if (Patterns.namesPlayer(pattern)) {
        namesPlayer = true;
        playerMarks |= part.marks();
      }
    }
    // A loop over one player's fields must not look like a loop over the players.
    marks = namesPlayer ? (marks & ~Marks.LOOPS) | playerMarks : marks;
    return (text.length() > 200 ? Value.SOME : Value.of(text.toString())).marked(marks);
  }

  private static Value less(Value left, Value right) {
    long marks = left.marks() | right.marks();
    // A real save is ahead of the defaults in any count or time that the game compares.
    if (isStored(left) && right.hasMark(Marks.DEFAULTED) && !right.hasMark(Marks.CLOCK)) {
      return Value.FALSE.marked(marks);
    }
    if (isStored(right) && left.hasMark(Marks.DEFAULTED) && !left.hasMark(Marks.CLOCK)) {
      return Value.TRUE.marked(marks);
    }
    boolean isKnown = !Double.isNaN(left.number()) && !Double.isNaN(right.number());
    return (isKnown ? Value.of(left.number() < right.number()) : Value.EITHER).marked(marks);
  }

  private static boolean isStored(Value value) {
    return value.hasMark(Marks.STORED) && value.isVague();
  }

  private static Value equal(Value left, Value right) {
    // A server that never loaded the save has not put its own id, token or revision in it.
    if ((isStored(left) && isOwnToken(right)) || (isStored(right) && isOwnToken(left))) {
      return Value.FALSE;
    }
    boolean canBeEqual = false;
    boolean canDiffer = false;
    for (Atom a : left.atoms()) {
      for (Atom b : right.atoms()) {
        boolean isOpen =
            ((isOpen(a) && canEqualOpen(b)) || (isOpen(b) && canEqualOpen(a)))
                && !areDifferentTexts(a, b);
        canBeEqual |= isOpen || a.isSame(b);
        canDiffer |= isOpen || !a.isSame(b);
      }
    }
    return truth(canBeEqual, canDiffer);
  }

  private static boolean isOwnToken(Value value) {
    Atom only = value.truthy().single();
    return !value.hasMark(Marks.STORED)
        && (value.isVague()
            || (only instanceof Atom.Text text && text.pattern().contains(Patterns.UNKNOWN))
            || (only instanceof Atom.Num && value.hasMark(Marks.DEFAULTED)));
  }

  /** Whether an atom stands for more than one value. */
  private static boolean isOpen(Atom atom) {
    return atom == Atom.Basic.SOME
        || (atom instanceof Atom.Named named
            && !(named.thing() instanceof Thing.Standard item && Builtin.isEnumItem(item.name())))
        || (atom instanceof Atom.Text text && !text.isConstant())
        || (atom instanceof Obj obj
            && (obj.kind() == Obj.Kind.PLACEHOLDER || obj.kind() == Obj.Kind.PLAYER));
  }

  private static boolean areDifferentTexts(Atom a, Atom b) {
    return a instanceof Atom.Text first
        && b instanceof Atom.Text second
        && !Patterns.namesPlayer(first.pattern() + second.pattern())
        && !Patterns.canMatch(first.pattern(), second.pattern());
  }

  private static boolean canEqualOpen(Atom atom) {
    return atom != Atom.Basic.NIL && atom != Atom.Basic.FALSE;
  }

  static Value typeOf(Value value, String ofInstance) {
    Value types = Value.NONE;
    for (Atom atom : value.atoms()) {
      boolean isPlayer = atom instanceof Obj obj && (obj.kind() == Obj.Kind.PLAYER);
      types = types.or(isPlayer ? Value.of(ofInstance) : typeOf(atom));
    }
    return types.marked(value.marks());
  }

  private static Value typeOf(Atom atom) {
    if (atom == Atom.Basic.NIL) {
      return Value.of("nil");
    }
    if (atom == Atom.Basic.TRUE || atom == Atom.Basic.FALSE) {
      return Value.of("boolean");
    }
    if (atom instanceof Atom.Num) {
      return Value.of("number");
    }
    if (atom instanceof Atom.Text text) {
      // A user id has one pattern, whether or not it has been through tostring.
      boolean isId = text.pattern().equals(Patterns.USER_ID);
      return isId ? Value.of("string").or(Value.of("number")) : Value.of("string");
    }
    if (atom instanceof Atom.Closure closure && closure.wrapping() == Atom.Closure.Wrapping.NONE) {
      return Value.of("function");
    }
    return atom instanceof Obj obj && obj.kind() == Obj.Kind.TABLE ? Value.of("table") : Value.SOME;
  }
}
