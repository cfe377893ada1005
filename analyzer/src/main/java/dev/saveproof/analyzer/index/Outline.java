package dev.saveproof.analyzer.index;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The look-up tables of one file. Nothing changes them once they are built. */
public final class Outline {
  final Chunk chunk;

  /** Nodes. Storing into an array of an interface checks each one's type, which is slow. */
  final @Nullable Object[] parents;

  final Expr.Function[] owners;
  final Variable[] locals;
  final Map<String, Variable> globals = new HashMap<>();
  final Map<String, List<Expr>> members = new HashMap<>();
  final Map<Integer, Routine> routines = new HashMap<>();
  final Map<Integer, Integer> sizes = new HashMap<>();
  final BitSet steering = new BitSet();

  Outline(Chunk chunk) {
    this.chunk = chunk;
    parents = new Object[chunk.nodeCount()];
    owners = new Expr.Function[chunk.nodeCount()];
    locals = new Variable[chunk.localCount()];
  }

  public Expr.Function main() {
    return chunk.main();
  }

  public int nodeCount() {
    return chunk.nodeCount();
  }

  public int variableCount() {
    return locals.length + globals.size();
  }

  public @Nullable Node parent(Node node) {
    return (Node) parents[node.id()];
  }

  /** The function that a node stands in. The file's own function stands in itself. */
  public Expr.Function owner(Node node) {
    return owners[node.id()];
  }

  public boolean isMain(Expr.Function function) {
    return function.id() == chunk.main().id();
  }

  public boolean isTopLevel(Node node) {
    return isMain(owner(node));
  }

  /**
   * Whether a call is the {@code Class.new()} of a script's {@code local Shop = Class.new()}, where
   * Shop is then a metatable. Followed like any other call, it would make all classes one table.
   */
  public boolean declaresClass(Expr expr) {
    if (!(expr instanceof Expr.Call call)
        || !call.arguments().isEmpty()
        || !(parent(call) instanceof Stat.Declare declare)
        || declare.locals().size() > 1
        || !isTopLevel(declare)) {
      return false;
    }
    for (Expr read : variable(declare.locals().get(0)).reads()) {
      if (parent(read) instanceof Expr.Call use
          && use.callee() instanceof Expr.Global callee
          && callee.name().equals("setmetatable")
          && use.arguments().get(0).id() != read.id()) {
        return true;
      }
    }
    return false;
  }

  public Variable variable(Local local) {
    return locals[local.id()];
  }

  /** The variable that an expression names. */
  public @Nullable Variable variable(Expr expr) {
    if (expr instanceof Expr.LocalRef reference) {
      return variable(reference.local());
    }
    return expr instanceof Expr.Global global ? globals.get(global.name()) : null;
  }

  public @Nullable Variable global(String name) {
    return globals.get(name);
  }

  /** Each {@code x.name}, {@code x["name"]} and {@code x:name()}, read or written. */
  public List<Expr> uses(String name) {
    return members.getOrDefault(name, List.of());
  }

  /** The names that have {@link #uses}, in no order. */
  public Set<String> memberNames() {
    return members.keySet();
  }

  public Routine routine(Expr.Function function) {
    return Objects.requireNonNull(routines.get(function.id()));
  }

  /** The statements and expressions in a function. Names, types and comments do not count. */
  public int sizeOf(Expr.Function function) {
    return Objects.requireNonNull(sizes.get(function.id()));
  }

  /** Whether a statement can jump, or changes a variable or a new table of its function. */
  public boolean steers(Stat statement) {
    return steering.get(statement.id());
  }

  /** The string that an expression always is, as written or through locals assigned once. */
  public @Nullable String constantText(Expr expr) {
    Expr inner = Expr.ungrouped(expr);
    while (inner instanceof Expr.LocalRef reference) {
      Expr definition = variable(reference.local()).definition();
      if (definition == null) {
        return null;
      }
      inner = Expr.ungrouped(definition);
    }
    return inner instanceof Expr.Str text ? text.value() : null;
  }

  /** The name in {@code x.name}, {@code x["name"]} or {@code x:name()}. */
  public @Nullable String memberName(Node member) {
    if (member instanceof Expr.Field field) {
      return field.name();
    }
    if (member instanceof Expr.Index index) {
      return constantText(index.key());
    }
    return member instanceof Expr.MethodCall call ? call.name() : null;
  }

  /** Whether the file returns an expression, directly or through a local and wrapping calls. */
  public boolean isReturned(Node node) {
    for (Stat.Return statement : routine(main()).returns()) {
      Expr expr = statement.values().isEmpty() ? null : statement.values().get(0);
      while (expr != null && expr.id() != node.id()) {
        expr = unwrapped(expr);
      }
      if (expr != null) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Expr unwrapped(Expr expr) {
    if (expr instanceof Expr.LocalRef reference) {
      return variable(reference.local()).definition();
    }
    if (expr instanceof Expr.Call call && !call.arguments().isEmpty()) {
      return call.arguments().get(0);
    }
    return expr instanceof Expr.Group group ? group.inner() : null;
  }

  /** Whether a node stands in a block of a loop that ends with {@code break} or {@code return}. */
  public boolean isFollowedByExit(Node node, Node loop) {
    for (Node outer = parent(node);
        outer != null && outer.start() >= loop.start();
        outer = parent(outer)) {
      Block block = Blocks.around(outer, node);
      if (block != null
          && (block.last() instanceof Stat.Break || block.last() instanceof Stat.Return)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a name is used inside a node, as a member or as a global. */
  public boolean mentions(Node node, String name) {
    Variable global = globals.get(name);
    return isAnyInside(uses(name), node) || (global != null && isAnyInside(global.reads(), node));
  }

  private static boolean isAnyInside(List<Expr> exprs, Node node) {
    for (Expr expr : exprs) {
      if (node.contains(expr)) {
        return true;
      }
    }
    return false;
  }
}
