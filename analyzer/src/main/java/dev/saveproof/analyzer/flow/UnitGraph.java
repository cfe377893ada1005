package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The slots of one script, and which of its nodes have been brought in. */
final class UnitGraph {
  final Graph graph;
  final Solver solver;
  final Unit unit;
  final Outline outline;
  private final @Nullable Object[] byNode;
  private final Map<Integer, Slot> classes = new HashMap<>();
  private final @Nullable Slot[] variables;
  private final @Nullable FunctionThing[] functions;
  private final BitSet active = new BitSet();

  UnitGraph(Graph graph, Unit unit) {
    this.graph = graph;
    this.unit = unit;
    solver = graph.solver;
    outline = unit.outline();
    byNode = new Object[outline.nodeCount()];
    functions = new FunctionThing[outline.nodeCount()];
    variables = new Slot[outline.variableCount()];
  }

  /** The slot of an expression's first value; null for one that can be nothing of interest. */
  @Nullable Slot slot(Expr grouped) {
    Expr expr = Expr.ungrouped(grouped);
    Variable variable = outline.variable(expr);
    if (variable != null) {
      return slot(variable);
    }
    if (Syntax.isCall(expr)) {
      return outline.declaresClass(expr)
          ? classes.computeIfAbsent(expr.id(), unused -> newSlot(expr))
          : call(expr).at(0);
    }
    if (expr instanceof Expr.Varargs) {
      return varargs(function(outline.owner(expr)));
    }
    if (Syntax.isScalar(expr) || expr instanceof Expr.Unary) {
      return null;
    }
    if (byNode[expr.id()] == null) {
      byNode[expr.id()] = newSlot(expr);
    }
    return (Slot) byNode[expr.id()];
  }

  private Slot newSlot(Expr expr) {
    return new Slot() {
      @Override
      void define() {
        activate(expr);
      }

      @Override
      void spread() {
        activateUse(expr);
      }
    };
  }

  Slot slot(Variable variable) {
    Slot slot = variables[variable.id()];
    if (slot == null) {
      slot =
          new Slot() {
            @Override
            void define() {
              new Bindings(UnitGraph.this).define(variable, this);
            }

            @Override
            void spread() {
              for (Expr read : variable.reads()) {
                activateUse(read);
              }
            }
          };
      variables[variable.id()] = slot;
    }
    return slot;
  }

  Slot slot(Local local) {
    return slot(outline.variable(local));
  }

  /** The values of a list of expressions, the last of which may give several. */
  Tuple tuple(List<Expr> exprs) {
    return index -> {
      int last = exprs.size() - 1;
      if (index <= last) {
        return slot(exprs.get(index));
      }
      if (last < 0 || index - last >= Tuple.TAIL || !Syntax.hasManyValues(exprs.get(last))) {
        return null;
      }
      Expr tail = exprs.get(last);
      return Syntax.isCall(tail) ? call(tail).at(index - last) : slot(tail);
    };
  }

  CallSite call(Expr expr) {
    if (byNode[expr.id()] instanceof CallSite known) {
      return known;
    }
    CallSite call = new CallSite(this, expr);
    byNode[expr.id()] = call;
    return call;
  }

  FunctionThing function(Expr.Function syntax) {
    FunctionThing function = functions[syntax.id()];
    if (function == null) {
      function = new FunctionThing(unit, syntax);
      functions[syntax.id()] = function;
    }
    return function;
  }

  /** Follows a function to wherever it is called. */
  void track(FunctionThing function) {
    if (!function.isScript()) {
      solver.want(slot(function.syntax()));
    }
  }

  Slot result(FunctionThing function, int index) {
    Slot result = function.results[index];
    if (result == null) {
      result =
          new Slot() {
            @Override
            void define() {
              for (Stat.Return statement : outline.routine(function.syntax()).returns()) {
                activate(statement);
              }
            }

            @Override
            void spread() {
              if (function.isScript()) {
                graph.modules.export(unit, this);
              }
              track(function);
            }
          };
      function.results[index] = result;
    }
    return result;
  }

  Slot varargs(FunctionThing function) {
    if (function.varargs == null) {
      function.varargs =
          new Slot() {
            @Override
            void define() {
              track(function);
            }

            @Override
            void spread() {
              for (Expr use : outline.routine(function.syntax()).varargs()) {
                activateUse(use);
              }
            }
          };
    }
    return function.varargs;
  }

  /** Sets up the flows of one node, once. */
  void activate(Node node) {
    if (!active.get(node.id())) {
      active.set(node.id());

      if (node instanceof Expr expr) {
        expr.accept(new ExpressionFlows(this));
      } else {
        new Bindings(this).activate((Stat) node);
      }
    }
  }

  /** Brings in whatever takes the value of an expression that holds a tracked thing. */
  void activateUse(Expr expr) {
    Node used = expr;
    Node user = outline.parent(used);
    while (user instanceof Expr.Group) {
      used = user;
      user = outline.parent(used);
    }
    if (user == null) {
      return;
    }
    activate(user);
    if (user instanceof Expr call && Syntax.isCall(call) && isArgument(used, call)) {
      solver.want(call(call).demand);
    } else if (user instanceof Stat.Assign assign) {
      for (Expr target : assign.targets()) {
        wantHolder(target);
      }
    } else if (user instanceof Stat.GlobalFunction declaration) {
      wantHolder(declaration.target());
    }
  }

  private static boolean isArgument(Node used, Expr call) {
    List<Expr> arguments = Syntax.arguments(call);
    return !arguments.isEmpty() && used.start() >= arguments.get(0).start();
  }

  private void wantHolder(Expr target) {
    Expr holder = Syntax.objectOf(target);
    if (holder != null) {
      solver.want(slot(holder));
    }
  }
}
