package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the way around one script. */
public record Tree(Unit unit) {
  public static Tree of(Site site) {
    return new Tree(site.unit());
  }

  public Outline outline() {
    return unit.outline();
  }

  public @Nullable Node parent(Node node) {
    return outline().parent(node);
  }

  public Expr.Function function(Node node) {
    return outline().owner(node);
  }

  /** What encloses a node, from the inside out. */
  public List<Node> ancestors(Node node) {
    List<Node> ancestors = new ArrayList<>();
    for (Node outer = parent(node); outer != null; outer = parent(outer)) {
      ancestors.add(outer);
    }
    return ancestors;
  }

  /** The statements around a node in its own function, from the inside out. */
  public List<Stat> statementsAround(Node node) {
    List<Stat> statements = new ArrayList<>();
    if (node instanceof Stat own) {
      statements.add(own);
    }
    for (Node outer : ancestors(node)) {
      if (outer instanceof Expr.Function) {
        break;
      } else if (outer instanceof Stat statement) {
        statements.add(statement);
      }
    }
    return statements;
  }

  /** The node if it is a statement, or the one that it is part of. */
  public Stat statement(Node node) {
    return statementsAround(node).get(0);
  }

  /** The statement of a block that holds a node. */
  public Stat statementIn(Block block, Node node) {
    return block.statements().stream()
        .filter(statement -> statement.contains(node))
        .findFirst()
        .orElseThrow();
  }

  public Block block(Stat statement) {
    return Block.within(Objects.requireNonNull(parent(statement))).stream()
        .filter(block -> block.contains(statement))
        .findFirst()
        .orElseThrow();
  }

  public List<Stat> before(Stat statement) {
    return block(statement).statements().stream()
        .filter(other -> other.start() < statement.start())
        .toList();
  }

  public List<Stat> after(Stat statement) {
    return block(statement).statements().stream()
        .filter(other -> other.start() > statement.start())
        .toList();
  }

  /** The statements of one block from one to another, both included. */
  public List<Stat> run(Stat first, Stat last) {
    return block(first).statements().stream()
        .filter(other -> first.start() <= other.start() && other.start() <= last.start())
        .toList();
  }

  /** A statement with those after it that cannot be parted from it, as they use its locals. */
  public List<Stat> withDependents(Stat first) {
    int end = first.end();
    List<Stat> run = new ArrayList<>();
    for (Stat statement : run(first, Nodes.last(block(first).statements()))) {
      if (statement.start() >= end) {
        break;
      }
      run.add(statement);
      for (Local local : Nodes.declaredBy(statement)) {
        Variable variable = outline().variable(local);
        for (Expr read : variable.reads()) {
          end = Math.max(end, read.end());
        }
        for (Write write : variable.writes()) {
          end = Math.max(end, write.statement().end());
        }
      }
    }
    return run;
  }

  /** The nearest loop around a node in its own function. */
  public @Nullable Stat loopAround(Node node) {
    return statementsAround(node).stream()
        .filter(outer -> Syntax.isLoop(outer) && Nodes.body(outer).contains(node))
        .findFirst()
        .orElse(null);
  }

  /** What can still run after a statement, up to the end of its loop's body or its function. */
  public List<Stat> rest(Stat statement) {
    List<Stat> rest = new ArrayList<>();
    for (Stat outer : statementsAround(statement)) {
      if (Syntax.isLoop(outer) && !Nodes.same(outer, statement)) {
        break;
      }
      rest.addAll(after(outer));
      if (Nodes.isJump(block(outer).last())) {
        break;
      }
    }
    return rest;
  }

  /**
   * The {@code return}, {@code break} and {@code continue} statements that leave some statements.
   */
  public List<Stat> jumpsOutOf(List<Stat> statements) {
    List<Stat> jumps = new ArrayList<>();
    for (Stat statement : statements) {
      for (Stat inner : Nodes.own(statement, Stat.class)) {
        Stat loop = Nodes.isJump(inner) ? loopAround(inner) : null;
        if (inner instanceof Stat.Return || (loop != null && !statement.contains(loop))) {
          jumps.add(inner);
        }
      }
    }
    return jumps;
  }

  /** Whether statements mean the same as the body of a new function. */
  public boolean canEnclose(List<Stat> statements) {
    return jumpsOutOf(statements).isEmpty()
        && statements.stream().allMatch(own -> Nodes.own(own, Expr.Varargs.class).isEmpty());
  }

  /** The variables that a node names, in order. */
  public Set<Variable> variables(Node node) {
    Set<Variable> variables = new LinkedHashSet<>();
    for (Expr expr : Nodes.all(node, Expr.class)) {
      Variable variable = outline().variable(expr);
      if (variable != null) {
        variables.add(variable);
      }
    }
    return variables;
  }

  /** The expressions that a node is computed from: itself, and the definitions of its locals. */
  public List<Node> sources(Node node) {
    List<Node> sources = new ArrayList<>(List.of(node));
    Set<Variable> seen = new HashSet<>();
    for (int i = 0; i < sources.size(); i++) {
      for (Variable variable : variables(sources.get(i))) {
        Expr definition = variable.definition();
        if (definition != null && !(definition instanceof Expr.Function) && seen.add(variable)) {
          sources.add(definition);
        }
      }
    }
    return sources;
  }

  /** What an expression stands for, through brackets and variables that are assigned once. */
  public Expr resolved(Expr expr) {
    Set<Variable> seen = new HashSet<>();
    Expr value = Expr.ungrouped(expr);
    Variable variable = outline().variable(value);
    while (variable != null && variable.definition() != null && seen.add(variable)) {
      value = Expr.ungrouped(variable.definition());
      variable = outline().variable(value);
    }
    return value;
  }

  /** The locals in scope just before a statement, by name. */
  public Map<String, Variable> visible(Stat statement) {
    Map<String, Variable> visible = new LinkedHashMap<>();
    List<Local> innermostFirst = new ArrayList<>();
    Node inner = statement;
    for (Node outer : ancestors(statement)) {
      List<Local> locals = new ArrayList<>();
      if (inner instanceof Stat own) {
        locals.addAll(Nodes.boundBy(outer));
        before(own).forEach(earlier -> locals.addAll(Nodes.declaredBy(earlier)));
      } else if (outer instanceof Stat.LocalFunction function) {
        locals.add(function.local());
      }
      Collections.reverse(locals);
      innermostFirst.addAll(locals);
      inner = outer;
    }
    innermostFirst.forEach(local -> visible.putIfAbsent(local.name(), outline().variable(local)));
    return visible;
  }

  /** Whether a node's names would mean the same just before a statement. */
  public boolean meansTheSameAt(Node node, Stat statement) {
    Map<String, Variable> visible = visible(statement);
    return variables(node).stream()
        .filter(variable -> !isDeclaredIn(variable, node))
        .allMatch(
            variable ->
                variable.isGlobal()
                    ? !visible.containsKey(variable.name())
                    : variable.equals(visible.get(variable.name())));
  }

  public boolean isDeclaredIn(Variable variable, Node node) {
    return !variable.isGlobal()
        && variable.writes().stream().allMatch(write -> node.contains(write.statement()));
  }

  /** The variable that takes one of the results of a call. */
  public @Nullable Variable result(Node call, int position) {
    Node parent = parent(call);
    if (parent instanceof Stat.Declare declare && declare.values().size() == 1) {
      return position < declare.locals().size()
          ? outline().variable(declare.locals().get(position))
          : null;
    }
    return parent instanceof Stat.Assign assign
            && assign.values().size() == 1
            && position < assign.targets().size()
        ? outline().variable(assign.targets().get(position))
        : null;
  }

  /** Whether a function is written as the argument of a call. */
  public boolean isCallback(Expr.Function function) {
    return Syntax.isCall(parent(function));
  }

  /** The function that a reader would say a node is in: a {@code pcall}'s body is part of it. */
  public Expr.Function host(Node node) {
    Expr.Function function = function(node);
    return Nodes.callee(parent(function)).endsWith("pcall") ? host(function) : function;
  }

  /** The statement of the file's own block that holds a node. */
  public Stat topStatement(Node node) {
    return statementIn(outline().main().body(), node);
  }

  /** The conditions that decide whether a node is reached from the start of its function. */
  public List<Expr> conditions(Node node) {
    List<Stat> deciding = new ArrayList<>();
    for (Stat outer : statementsAround(node)) {
      deciding.add(outer);
      before(outer).stream()
          .filter(earlier -> !jumpsOutOf(List.of(earlier)).isEmpty())
          .forEach(deciding::add);
    }
    return deciding.stream()
        .filter(Stat.If.class::isInstance)
        .flatMap(branch -> ((Stat.If) branch).clauses().stream())
        .map(Stat.Clause::condition)
        .filter(condition -> !condition.contains(node))
        .toList();
  }
}
