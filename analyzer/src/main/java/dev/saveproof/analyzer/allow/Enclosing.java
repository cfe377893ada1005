package dev.saveproof.analyzer.allow;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands around a place in a file. It needs no analysis, and so works for any script. */
public final class Enclosing {
  private Enclosing() {}

  /** The name of the innermost function around some code, or of the signal that it handles. */
  public static String functionName(Span span) {
    String name = "";
    for (Node node : nodes(span)) {
      if (node instanceof Expr.Function function && function.name() != null) {
        name = function.name();
      } else if (node instanceof Expr.MethodCall call
          && call.object() instanceof Expr.Field signal
          && call.name().equalsIgnoreCase("Connect")) {
        name = signal.name();
      }
    }
    return name;
  }

  /** The statements around the start of some code, outermost first. */
  public static List<Span> statements(Span span) {
    List<Span> statements = new ArrayList<>();
    for (Node node : nodes(span)) {
      if (node instanceof Stat) {
        statements.add(new Span(span.file(), node.start(), node.end()));
      }
    }
    return statements;
  }

  /** Where a line starts, after any byte order mark. */
  public static int startOfText(SourceFile file, int line) {
    boolean marked = line == 1 && file.bytes().length >= 3 && file.bytes()[0] == (byte) 0xEF;
    return marked ? 3 : file.startOfLine(line);
  }

  private static List<Node> nodes(Span span) {
    Chunk chunk = span.file().parse().chunk();
    return chunk == null ? List.of() : nodes(chunk, span.start());
  }

  /** Outermost first, without the file's own function. */
  static List<Node> nodes(Chunk chunk, int offset) {
    List<Node> path = new ArrayList<>();
    for (Node node = child(chunk.main(), offset); node != null; node = child(node, offset)) {
      path.add(node);
    }
    return path;
  }

  private static @Nullable Node child(Node parent, int offset) {
    for (Block block : Block.within(parent)) {
      if (block.start() <= offset && offset < block.end()) {
        return holding(block.statements(), offset);
      }
    }
    return holding(operands(parent), offset);
  }

  private static @Nullable Node holding(List<? extends Node> nodes, int offset) {
    for (Node node : nodes) {
      if (node.start() <= offset && offset < node.end()) {
        return node;
      }
    }
    return null;
  }

  /** The expressions directly inside a node in which people write functions. */
  private static List<Expr> operands(Node node) {
    List<Expr> operands = new ArrayList<>();
    if (node instanceof Stat.Declare declare) {
      operands.addAll(declare.values());
    } else if (node instanceof Stat.Assign assign) {
      operands.addAll(assign.values());
    } else if (node instanceof Stat.Return result) {
      operands.addAll(result.values());
    } else if (node instanceof Stat.LocalFunction local) {
      operands.add(local.function());
    } else if (node instanceof Stat.GlobalFunction global) {
      operands.add(global.function());
    } else if (node instanceof Stat.ClassDeclaration type) {
      operands.addAll(type.functions());
    } else if (node instanceof Stat.CallStatement statement) {
      operands.add(statement.call());
    } else if (node instanceof Stat.If branch) {
      for (Stat.Clause clause : branch.clauses()) {
        operands.add(clause.condition());
      }
    } else if (node instanceof Stat.While loop) {
      operands.add(loop.condition());
    } else if (node instanceof Stat.Repeat loop) {
      operands.add(loop.condition());
    } else if (node instanceof Expr.Call call) {
      operands.add(call.callee());
      operands.addAll(call.arguments());
    } else if (node instanceof Expr.MethodCall call) {
      operands.add(call.object());
      operands.addAll(call.arguments());
    } else if (node instanceof Expr.Table table) {
      for (Expr.Item item : table.items()) {
        operands.add(item.value());
      }
    } else if (node instanceof Expr.Binary binary) {
      operands.addAll(List.of(binary.left(), binary.right()));
    } else if (node instanceof Expr.IfElse choice) {
      operands.addAll(List.of(choice.condition(), choice.whenTrue(), choice.whenFalse()));
    } else if (node instanceof Expr.Unary unary) {
      operands.add(unary.operand());
    } else if (node instanceof Expr.Group group) {
      operands.add(group.inner());
    }
    return operands;
  }
}
