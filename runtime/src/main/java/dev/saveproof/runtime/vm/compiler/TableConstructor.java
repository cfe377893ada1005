package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;

/** Generates code for braces. It sizes and fills a table as Luau does, to get the same order. */
final class TableConstructor {
  private static final int LIST_BATCH = 16;
  private static final int LARGEST_RECORD = 32;

  private final Assembler out;
  private final Expressions expressions;
  private final Expr.Table node;
  private final int table;

  TableConstructor(Assembler out, Expressions expressions, Expr.Table node, int table) {
    this.out = out;
    this.expressions = expressions;
    this.node = node;
    this.table = table;
  }

  void emit() {
    TableShape shape = out.survey.shape(node);
    if (shape != null) {
      create(shape.arraySize, shape.fields.size());
      return;
    }
    List<Expr.Item> items = node.items();
    List<String> names = new ArrayList<>();
    int listed = 0;
    int numbered = 0;
    for (Expr.Item item : items) {
      Expr key = item.key();
      if (key == null) {
        listed++;
      } else if (key instanceof Expr.Str name && isBare(name)) {
        names.add(name.value());
      } else if (out.survey.resolve(key) instanceof Expr.Num index
          && index.value() == numbered + 1) {
        numbered++;
      }
    }
    boolean hasRegisters = out.top < Instruction.MAX_OPERAND / 2;
    if (!names.isEmpty()
        && names.size() == items.size()
        && names.size() <= LARGEST_RECORD
        && hasRegisters) {
      emitRecord(names);
      return;
    }
    if (numbered + names.size() == items.size()) {
      create(numbered, names.size());
    } else {
      Expr.Item last = items.get(items.size() - 1);
      boolean endsInVarargs = last.key() == null && last.value() instanceof Expr.Varargs;
      create(endsInVarargs ? listed - 1 : listed, items.size() - listed);
    }
    fill(hasRegisters ? LIST_BATCH : 1);
  }

  /** Whether a key is written {@code name =} rather than {@code ["name"] =}. */
  private static boolean isBare(Expr.Str key) {
    return key.end() - key.start() == key.value().length();
  }

  /** An item's value; the function in {@code name = function} takes the name. */
  private static Expr named(Expr.Item item) {
    if (item.key() instanceof Expr.Str key
        && isBare(key)
        && item.value() instanceof Expr.Function f) {
      return new Expr.Function(
          f.id(),
          f.start(),
          f.end(),
          f.parameters(),
          f.isMethod(),
          f.isVariadic(),
          key.value(),
          f.body());
    }
    return item.value();
  }

  private void create(int arraySize, int fieldCount) {
    out.emit(Op.NEW_TABLE, table, 0, arraySize);
    out.word(fieldCount);
  }

  private void emitRecord(List<String> names) {
    int first = out.top;
    for (Expr.Item item : node.items()) {
      expressions.push(named(item));
    }
    out.emit(Op.NEW_RECORD, table, first, out.file.records.size());
    out.file.records.add(names);
  }

  private void fill(int batchSize) {
    List<Expr.Item> items = node.items();
    int first = out.top;
    int index = 1;
    for (int i = 0; i < items.size(); i++) {
      Expr key = items.get(i).key();
      Expr value = named(items.get(i));
      if (key != null || out.top - first == batchSize) {
        index += flush(first, out.top - first, index);
      }
      if (key != null) {
        setKeyed(key, value);
        out.top = first;
      } else if (i == items.size() - 1 && Expressions.isMultiple(value)) {
        expressions.pushMultiple(value, Op.ALL);
        flush(first, Op.ALL, index);
      } else {
        expressions.push(value);
      }
    }
    flush(first, out.top - first, index);
  }

  private int flush(int first, int count, int index) {
    if (count != 0) {
      out.emit(Op.SET_LIST, table, first, count);
      out.word(index);
    }
    out.top = first;
    return count;
  }

  private void setKeyed(Expr key, Expr value) {
    String name = out.survey.shortString(key);
    if (name != null) {
      out.emitNamed(Op.SET_FIELD, expressions.operand(value), table, name);
    } else {
      out.at(value.start());
      int keyRegister = expressions.prepare(key);
      int valueRegister = expressions.operand(value);
      out.emit(Op.SET_INDEX, valueRegister, table, expressions.settle(key, keyRegister));
    }
  }
}
