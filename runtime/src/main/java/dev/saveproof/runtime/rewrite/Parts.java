package dev.saveproof.runtime.rewrite;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements within a statement. */
final class Parts {
  private Parts() {}

  /** The functions that a statement declares, assigns, returns or hands to a call. */
  static List<Expr.Function> functions(Stat statement) {
    List<Expr> values = List.of();
    if (statement instanceof Stat.LocalFunction declaration) {
      values = List.of(declaration.function());
    } else if (statement instanceof Stat.GlobalFunction declaration) {
      values = List.of(declaration.function());
    } else if (statement instanceof Stat.Declare declaration) {
      values = declaration.values();
    } else if (statement instanceof Stat.Assign assignment) {
      values = assignment.values();
    } else if (statement instanceof Stat.Return exit) {
      values = exit.values();
    } else if (statement instanceof Stat.CallStatement call) {
      values = List.of(call.call());
    }
    return values.stream().flatMap(Parts::functions).toList();
  }

  /** The innermost function in a block that has a part of a line. */
  static Expr.@Nullable Function functionAround(Block block, Insertions text, int line) {
    for (Stat statement : block.statements()) {
      for (Expr.Function function : functions(statement)) {
        if (text.covers(function, line)) {
          return Objects.requireNonNullElse(functionAround(function.body(), text, line), function);
        }
      }
      for (Block inner : Block.within(statement)) {
        if (text.covers(inner.start(), inner.end(), line)) {
          return functionAround(inner, text, line);
        }
      }
    }
    return null;
  }

  private static Stream<Expr.Function> functions(Expr value) {
    Stream<Expr> parts = Stream.empty();
    if (value instanceof Expr.Function function) {
      return Stream.of(function);
    } else if (value instanceof Expr.Call call) {
      parts = Stream.concat(Stream.of(call.callee()), call.arguments().stream());
    } else if (value instanceof Expr.MethodCall call) {
      parts = Stream.concat(Stream.of(call.object()), call.arguments().stream());
    } else if (value instanceof Expr.Table table) {
      parts = table.items().stream().map(Expr.Item::value);
    } else if (value instanceof Expr.Group group) {
      parts = Stream.of(group.inner());
    }
    return parts.flatMap(Parts::functions);
  }
}
