package dev.saveproof.fixes.source;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Questions about a node that need nothing but the node. */
public final class Nodes {
  private Nodes() {}

  /** A node and all that is in it, in source order. */
  public static List<Node> within(Node node) {
    List<Node> found = new ArrayList<>();
    collect(node, true, found);
    return found;
  }

  /** The nodes of a kind in a node, inner functions included. */
  public static <T> List<T> all(Node node, Class<T> kind) {
    return within(node).stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The nodes of a kind in a node, without the contents of inner functions. */
  public static <T> List<T> own(Node node, Class<T> kind) {
    List<Node> found = new ArrayList<>();
    collect(node, false, found);
    return found.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static void collect(Node node, boolean entersFunctions, List<Node> found) {
    found.add(node);
    for (Node child : children(node)) {
      if (entersFunctions || !(child instanceof Expr.Function)) {
        collect(child, entersFunctions, found);
      }
    }
  }

  private static List<Node> children(Node node) {
    List<Node> children =
        new ArrayList<>(node instanceof Expr expr ? operands(expr) : expressions((Stat) node));
    Block.within(node).forEach(block -> children.addAll(block.statements()));
    children.sort(Comparator.comparingInt(Node::start));
    return children;
  }

  private static List<Expr> expressions(Stat statement) {
    if (statement instanceof Stat.Declare declare) {
      return declare.values();
    } else if (statement instanceof Stat.LocalFunction function) {
      return List.of(function.function());
    } else if (statement instanceof Stat.GlobalFunction function) {
      return List.of(function.target(), function.function());
    } else if (statement instanceof Stat.Assign assign) {
      return Stream.concat(assign.targets().stream(), assign.values().stream()).toList();
    } else if (statement instanceof Stat.CompoundAssign assign) {
      return List.of(assign.target(), assign.value());
    } else if (statement instanceof Stat.CallStatement call) {
      return List.of(call.call());
    } else if (statement instanceof Stat.If branch) {
      return branch.clauses().stream().map(Stat.Clause::condition).toList();
    } else if (statement instanceof Stat.While loop) {
      return List.of(loop.condition());
    } else if (statement instanceof Stat.Repeat loop) {
      return List.of(loop.condition());
    } else if (statement instanceof Stat.NumericFor loop) {
      return Stream.of(loop.from(), loop.to(), loop.step()).filter(Objects::nonNull).toList();
    } else if (statement instanceof Stat.GenericFor loop) {
      return loop.values();
    } else if (statement instanceof Stat.ClassDeclaration type) {
      return List.copyOf(type.functions());
    }
    return statement instanceof Stat.Return exit ? exit.values() : List.of();
  }

  private static List<Expr> operands(Expr expr) {
    if (expr instanceof Expr.Interpolation text) {
      return text.values();
    } else if (expr instanceof Expr.Field field) {
      return List.of(field.object());
    } else if (expr instanceof Expr.Index index) {
      return List.of(index.object(), index.key());
    } else if (expr instanceof Expr.Call call) {
      return Stream.concat(Stream.of(call.callee()), call.arguments().stream()).toList();
    } else if (expr instanceof Expr.MethodCall call) {
      return Stream.concat(Stream.of(call.object()), call.arguments().stream()).toList();
    } else if (expr instanceof Expr.Table table) {
      return table.items().stream()
          .flatMap(item -> Stream.of(item.key(), item.value()))
          .filter(Objects::nonNull)
          .toList();
    } else if (expr instanceof Expr.Unary unary) {
      return List.of(unary.operand());
    } else if (expr instanceof Expr.Binary binary) {
      return List.of(binary.left(), binary.right());
    } else if (expr instanceof Expr.IfElse choice) {
      return List.of(choice.condition(), choice.whenTrue(), choice.whenFalse());
    }
    return expr instanceof Expr.Group group ? List.of(group.inner()) : List.of();
  }

  public static boolean same(@Nullable Node first, @Nullable Node second) {
    return first != null && second != null && first.id() == second.id();
  }

  public static boolean isJump(@Nullable Node node) {
    return node instanceof Stat.Return
        || node instanceof Stat.Break
        || node instanceof Stat.Continue;
  }

  /** The body of a loop or a function. */
  public static Block body(Node node) {
    return Block.within(node).get(0);
  }

  public static <T> T last(List<T> items) {
    return items.get(items.size() - 1);
  }

  /** The locals that a statement adds to its block. */
  static List<Local> declaredBy(Node statement) {
    if (statement instanceof Stat.LocalFunction function) {
      return List.of(function.local());
    }
    return statement instanceof Stat.Declare declare ? declare.locals() : List.of();
  }

  /** The locals that a function or a loop gives to its body. */
  static List<Local> boundBy(Node node) {
    if (node instanceof Expr.Function function) {
      return function.parameters();
    } else if (node instanceof Stat.NumericFor loop) {
      return List.of(loop.variable());
    }
    return node instanceof Stat.GenericFor loop ? loop.variables() : List.of();
  }

  /** A name or a chain of fields as it is written, such as {@code task.wait}; otherwise empty. */
  public static String path(@Nullable Node node) {
    if (node instanceof Expr.Field field) {
      String object = path(field.object());
      return object.isEmpty() ? "" : object + "." + field.name();
    } else if (node instanceof Expr.LocalRef reference) {
      return reference.local().name();
    }
    return node instanceof Expr.Global global ? global.name() : "";
  }

  /** The {@link #path} that a call or a call statement calls, or {@code :name} for a method. */
  public static String callee(@Nullable Node node) {
    Node call = node instanceof Stat.CallStatement statement ? statement.call() : node;
    if (call instanceof Expr.MethodCall method) {
      return ":" + method.name();
    }
    return call instanceof Expr.Call plain ? path(plain.callee()) : "";
  }
}
