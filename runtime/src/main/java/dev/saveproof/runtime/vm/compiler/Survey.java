package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a file, for what code generation must know ahead of time. */
final class Survey implements Expr.Visitor<Void>, Stat.Visitor<Void> {
  private static final int LONGEST_PREDICTED_LOOP = 16;
  private static final int SHORT_STRING = 256;

  private final Variable[] variables;
  private final IdentityHashMap<Expr, TableShape> shapes = new IdentityHashMap<>();
  private int functionDepth;

  /** What is known of a local. */
  private static final class Variable {
    int functionDepth;
    boolean captured;
    boolean assigned;
    @Nullable Expr initializer;
    @Nullable TableShape shape;

    /** For the variable of a short loop from 1, its last value. */
    int loopBound;
  }

  Survey(Chunk chunk) {
    variables = new Variable[chunk.localCount()];
    chunk.main().accept(this);
  }

  /** Whether closures must share the variable, since a copy of its value could go stale. */
  boolean needsCell(Local local) {
    return variables[local.id()].captured && isAssigned(local);
  }

  boolean isAssigned(Local local) {
    return variables[local.id()].assigned;
  }

  @Nullable TableShape shape(Expr.Table table) {
    return shapes.get(table);
  }

  /** The literal that an expression is sure to be, through parentheses and constant locals. */
  Expr resolve(Expr expression) {
    Expr inner = Expr.ungrouped(expression);
    if (inner instanceof Expr.LocalRef reference) {
      Variable variable = variables[reference.local().id()];
      if (!variable.assigned && variable.initializer != null) {
        return variable.initializer;
      }
    }
    return literal(inner);
  }

  /** The string that an expression is sure to be, if it is short enough to compare unmetered. */
  @Nullable String shortString(Expr expression) {
    return resolve(expression) instanceof Expr.Str text && text.value().length() <= SHORT_STRING
        ? text.value()
        : null;
  }

  private static Expr literal(Expr expression) {
    if (expression instanceof Expr.Unary unary
        && unary.operator() == UnaryOperator.NEGATE
        && unary.operand() instanceof Expr.Num number) {
      return new Expr.Num(unary.id(), unary.start(), unary.end(), -number.value());
    }
    return expression;
  }

  private Variable declare(Local local) {
    Variable variable = new Variable();
    variable.functionDepth = functionDepth;
    variables[local.id()] = variable;
    return variable;
  }

  private Void all(List<Expr> expressions) {
    for (Expr expression : expressions) {
      expression.accept(this);
    }
    return null;
  }

  private Void both(Expr first, Expr second) {
    first.accept(this);
    return second.accept(this);
  }

  private Void block(Block block) {
    for (Stat statement : block.statements()) {
      statement.accept(this);
    }
    return null;
  }

  private void assign(Expr target) {
    target.accept(this);
    if (target instanceof Expr.LocalRef reference) {
      variables[reference.local().id()].assigned = true;
    }
  }

  private void growShape(Expr target) {
    if (target instanceof Expr.Field field) {
      TableShape shape = shapeOf(field.object());
      if (shape != null) {
        shape.fields.add(field.name());
      }
    } else if (target instanceof Expr.Index index) {
      TableShape shape = shapeOf(index.object());
      if (shape == null) {
        return;
      }
      if (index.key() instanceof Expr.Num number && number.value() == shape.arraySize + 1) {
        shape.arraySize++;
      } else if (index.key() instanceof Expr.LocalRef counter && shape.arraySize == 0) {
        shape.arraySize = variables[counter.local().id()].loopBound;
      }
    }
  }

  private @Nullable TableShape shapeOf(Expr object) {
    return object instanceof Expr.LocalRef reference
        ? variables[reference.local().id()].shape
        : null;
  }

  private @Nullable TableShape newShape(Expr initializer) {
    Expr value = initializer;
    if (value instanceof Expr.Call call
        && call.callee() instanceof Expr.Global callee
        && callee.name().equals("setmetatable")
        && call.arguments().size() == 2) {
      value = call.arguments().get(0);
    }
    if (value instanceof Expr.Table table && table.items().isEmpty()) {
      shapes.put(table, new TableShape());
    }
    return shapes.get(value);
  }

  @Override
  public Void visitDeclare(Stat.Declare node) {
    for (int i = 0; i < node.locals().size(); i++) {
      Variable variable = declare(node.locals().get(i));
      if (i < node.values().size()) {
        Expr value = literal(Expr.ungrouped(node.values().get(i)));
        if (value instanceof Expr.Num || value instanceof Expr.Str) {
          variable.initializer = value;
        }
      }
      if (node.locals().size() == 1 && node.values().size() == 1) {
        variable.shape = newShape(node.values().get(0));
      }
    }
    return all(node.values());
  }

  @Override
  public Void visitLocalFunction(Stat.LocalFunction node) {
    declare(node.local());
    return node.function().accept(this);
  }

  @Override
  public Void visitGlobalFunction(Stat.GlobalFunction node) {
    assign(node.target());
    growShape(node.target());
    return node.function().accept(this);
  }

  @Override
  public Void visitAssign(Stat.Assign node) {
    for (Expr target : node.targets()) {
      assign(target);
      growShape(target);
    }
    return all(node.values());
  }

  @Override
  public Void visitCompoundAssign(Stat.CompoundAssign node) {
    assign(node.target());
    return node.value().accept(this);
  }

  @Override
  public Void visitCallStatement(Stat.CallStatement node) {
    return node.call().accept(this);
  }

  @Override
  public Void visitDo(Stat.Do node) {
    return block(node.body());
  }

  @Override
  public Void visitIf(Stat.If node) {
    for (Stat.Clause clause : node.clauses()) {
      clause.condition().accept(this);
      block(clause.body());
    }
    return node.otherwise() == null ? null : block(node.otherwise());
  }

  @Override
  public Void visitWhile(Stat.While node) {
    node.condition().accept(this);
    return block(node.body());
  }

  @Override
  public Void visitRepeat(Stat.Repeat node) {
    block(node.body());
    return node.condition().accept(this);
  }

  @Override
  public Void visitNumericFor(Stat.NumericFor node) {
    both(node.from(), node.to());
    Variable counter = declare(node.variable());
    if (node.step() != null) {
      node.step().accept(this);
    } else if (node.from() instanceof Expr.Num from
        && node.to() instanceof Expr.Num to
        && from.value() == 1
        && to.value() <= LONGEST_PREDICTED_LOOP) {
      counter.loopBound = (int) to.value();
    }
    return block(node.body());
  }

  @Override
  public Void visitGenericFor(Stat.GenericFor node) {
    all(node.values());
    for (Local variable : node.variables()) {
      declare(variable);
    }
    return block(node.body());
  }

  @Override
  public Void visitReturn(Stat.Return node) {
    return all(node.values());
  }

  @Override
  public Void visitBreak(Stat.Break node) {
    return null;
  }

  @Override
  public Void visitContinue(Stat.Continue node) {
    return null;
  }

  @Override
  public Void visitTypeDeclaration(Stat.TypeDeclaration node) {
    return null;
  }

  @Override
  public Void visitClassDeclaration(Stat.ClassDeclaration node) {
    declare(node.local());
    return null;
  }

  @Override
  public Void visitNil(Expr.Nil node) {
    return null;
  }

  @Override
  public Void visitBool(Expr.Bool node) {
    return null;
  }

  @Override
  public Void visitNum(Expr.Num node) {
    return null;
  }

  @Override
  public Void visitInt64(Expr.Int64 node) {
    return null;
  }

  @Override
  public Void visitStr(Expr.Str node) {
    return null;
  }

  @Override
  public Void visitInterpolation(Expr.Interpolation node) {
    return all(node.values());
  }

  @Override
  public Void visitVarargs(Expr.Varargs node) {
    return null;
  }

  @Override
  public Void visitLocalRef(Expr.LocalRef node) {
    Variable variable = variables[node.local().id()];
    // Only a class can be named ahead of its declaration, and code generation refuses those.
    if (variable == null) {
      variable = declare(node.local());
    }
    variable.captured |= variable.functionDepth != functionDepth;
    return null;
  }

  @Override
  public Void visitGlobal(Expr.Global node) {
    return null;
  }

  @Override
  public Void visitField(Expr.Field node) {
    return node.object().accept(this);
  }

  @Override
  public Void visitIndex(Expr.Index node) {
    return both(node.object(), node.key());
  }

  @Override
  public Void visitCall(Expr.Call node) {
    node.callee().accept(this);
    return all(node.arguments());
  }

  @Override
  public Void visitMethodCall(Expr.MethodCall node) {
    node.object().accept(this);
    return all(node.arguments());
  }

  @Override
  public Void visitFunction(Expr.Function node) {
    functionDepth++;
    for (Local parameter : node.parameters()) {
      declare(parameter);
    }
    block(node.body());
    functionDepth--;
    return null;
  }

  @Override
  public Void visitTable(Expr.Table node) {
    for (Expr.Item item : node.items()) {
      if (item.key() != null) {
        item.key().accept(this);
      }
      item.value().accept(this);
    }
    return null;
  }

  @Override
  public Void visitUnary(Expr.Unary node) {
    return node.operand().accept(this);
  }

  @Override
  public Void visitBinary(Expr.Binary node) {
    return both(node.left(), node.right());
  }

  @Override
  public Void visitIfElse(Expr.IfElse node) {
    node.condition().accept(this);
    return both(node.whenTrue(), node.whenFalse());
  }

  @Override
  public Void visitGroup(Expr.Group node) {
    return node.inner().accept(this);
  }
}
