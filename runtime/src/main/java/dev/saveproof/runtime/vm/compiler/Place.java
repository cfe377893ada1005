package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.Expr;
import org.jspecify.annotations.Nullable;

/** A variable, field or element whose table and key have been evaluated, ready to read or write. */
final class Place {
  private final Assembler out;
  private final Expressions expressions;
  private final Expr target;
  private int objectRegister;
  private int keyRegister;
  private @Nullable String name;

  private Place(Assembler out, Expressions expressions, Expr target) {
    this.out = out;
    this.expressions = expressions;
    this.target = target;
  }

  static Place of(Assembler out, Expressions expressions, Expr target) {
    Place place = new Place(out, expressions, target);
    if (target instanceof Expr.Field field) {
      place.objectRegister = expressions.prepare(field.object());
      place.name = field.name();
    } else if (target instanceof Expr.Index index) {
      place.objectRegister = expressions.prepare(index.object());
      place.name = out.survey.shortString(index.key());
      if (place.name == null) {
        place.keyRegister = expressions.prepare(index.key());
      }
    }
    return place;
  }

  /** The register of a local that needs no cell, or -1. */
  int register() {
    return target instanceof Expr.LocalRef reference && !out.survey.needsCell(reference.local())
        ? out.registerOf(reference.local())
        : -1;
  }

  /** Whether it is a local of this function or of one around it. */
  boolean isLocal() {
    return target instanceof Expr.LocalRef;
  }

  boolean isOwnLocal() {
    return target instanceof Expr.LocalRef reference && out.registerOf(reference.local()) >= 0;
  }

  void load(int result) {
    if (!access(Op.GET_FIELD, Op.GET_INDEX, result)) {
      expressions.into(target, result);
    }
  }

  void store(int value) {
    out.at(target instanceof Expr.Field ? target.end() - 1 : target.start());
    if (target instanceof Expr.Global global) {
      out.emitNamed(Op.SET_GLOBAL, value, 0, global.name());
    } else if (register() >= 0) {
      out.move(register(), value);
    } else if (target instanceof Expr.LocalRef reference) {
      int cell = out.registerOf(reference.local());
      if (cell >= 0) {
        out.emit(Op.SET_CELL, value, cell, 0);
      } else {
        out.emit(Op.SET_UPVALUE_CELL, value, out.upvalueOf(reference.local()), 0);
      }
    } else {
      access(Op.SET_FIELD, Op.SET_INDEX, value);
    }
  }

  private boolean access(int fieldOp, int indexOp, int value) {
    if (target instanceof Expr.Field field) {
      expressions.settle(field.object(), objectRegister);
    } else if (target instanceof Expr.Index index) {
      expressions.settle(index.object(), objectRegister);
      if (name == null) {
        out.emit(indexOp, value, objectRegister, expressions.settle(index.key(), keyRegister));
      }
    } else {
      return false;
    }
    if (name != null) {
      out.emitNamed(fieldOp, value, objectRegister, name);
    }
    return true;
  }
}
