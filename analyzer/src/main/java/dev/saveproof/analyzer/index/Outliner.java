package dev.saveproof.analyzer.index;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a file's {@link Outline} in one walk. */
final class Outliner implements Expr.Visitor<Boolean>, Stat.Visitor<Boolean> {
  // A visit answers whether its statement steers; see Outline.steers.
  private final Outline outline;
  private Expr.Function function;
  private int placed;
  private Routine routine = new Routine(List.of(), List.of());

  private Outliner(Chunk chunk) {
    outline = new Outline(chunk);
    function = chunk.main();
  }

  static Outline outline(Chunk chunk) {
    Outliner outliner = new Outliner(chunk);
    outliner.outline.owners[chunk.main().id()] = chunk.main();
    outliner.visitFunction(chunk.main());
    return outliner.outline;
  }

  private void place(Node node, Node parent) {
    int id = node.id();
    outline.parents[id] = parent;
    outline.owners[id] = function;
    placed++;
  }

  private boolean walk(@Nullable Expr expr, Node parent) {
    if (expr != null) {
      place(expr, parent);
      expr.accept(this);
    }
    return false;
  }

  private boolean walk(List<Expr> exprs, Node parent) {
    for (int i = 0; i < exprs.size(); i++) {
      walk(exprs.get(i), parent);
    }
    return false;
  }

  private boolean walk(Block block, Node parent) {
    boolean steers = false;
    List<Stat> statements = block.statements();
    for (int i = 0; i < statements.size(); i++) {
      Stat statement = statements.get(i);
      place(statement, parent);
      if (statement.accept(this)) {
        outline.steering.set(statement.id());
        steers = true;
      }
    }
    return steers;
  }

  private void declare(Local local, Write write) {
    Variable variable = new Variable(local.id(), local.name(), function, local);
    variable.writes.add(write);
    outline.locals[local.id()] = variable;
  }

  private Variable global(String name) {
    Variable variable = outline.globals.get(name);
    if (variable == null) {
      variable = new Variable(outline.variableCount(), name, outline.main(), null);
      outline.globals.put(name, variable);
    }
    return variable;
  }

  private void use(String name, Expr member) {
    List<Expr> uses = outline.members.get(name);
    if (uses == null) {
      uses = new ArrayList<>(2);
      outline.members.put(name, uses);
    }
    uses.add(member);
  }

  private boolean assign(Expr target, Write write) {
    Variable variable =
        target instanceof Expr.Global global ? global(global.name()) : outline.variable(target);
    if (variable == null) {
      walk(target, write.statement());
      return target instanceof Expr.Field field && isUnderConstruction(field.object());
    }
    place(target, write.statement());
    variable.writes.add(write);
    variable.isWrittenByClosure |= variable.owner().id() != function.id();
    return !outline.isMain(variable.owner());
  }

  private boolean isUnderConstruction(Expr object) {
    if (!(object instanceof Expr.LocalRef reference) || outline.isMain(function)) {
      return false;
    }
    Variable variable = outline.variable(reference.local());
    Expr definition = variable.definition();
    return variable.owner().id() == function.id()
        && definition != null
        && (definition instanceof Expr.Table || variable.name().equals("self"));
  }

  @Override
  public Boolean visitNil(Expr.Nil node) {
    return false;
  }

  @Override
  public Boolean visitBool(Expr.Bool node) {
    return false;
  }

  @Override
  public Boolean visitNum(Expr.Num node) {
    return false;
  }

  @Override
  public Boolean visitInt64(Expr.Int64 node) {
    return false;
  }

  @Override
  public Boolean visitStr(Expr.Str node) {
    return false;
  }

  @Override
  public Boolean visitInterpolation(Expr.Interpolation node) {
    return walk(node.values(), node);
  }

  @Override
  public Boolean visitVarargs(Expr.Varargs node) {
    routine.varargs().add(node);
    return false;
  }

  @Override
  public Boolean visitLocalRef(Expr.LocalRef node) {
    outline.variable(node.local()).reads.add(node);
    return false;
  }

  @Override
  public Boolean visitGlobal(Expr.Global node) {
    global(node.name()).reads.add(node);
    return false;
  }

  @Override
  public Boolean visitField(Expr.Field node) {
    use(node.name(), node);
    return walk(node.object(), node);
  }

  @Override
  public Boolean visitIndex(Expr.Index node) {
    if (node.key() instanceof Expr.Str key) {
      use(key.value(), node);
    }
    walk(node.object(), node);
    return walk(node.key(), node);
  }

  @Override
  public Boolean visitCall(Expr.Call node) {
    walk(node.callee(), node);
    return walk(node.arguments(), node);
  }

  @Override
  public Boolean visitMethodCall(Expr.MethodCall node) {
    use(node.name(), node);
    walk(node.object(), node);
    return walk(node.arguments(), node);
  }

  @Override
  public Boolean visitFunction(Expr.Function node) {
    Expr.Function outerFunction = function;
    Routine outerRoutine = routine;
    function = node;
    routine = new Routine(new ArrayList<>(), new ArrayList<>());
    outline.routines.put(node.id(), routine);
    for (int i = 0; i < node.parameters().size(); i++) {
      declare(node.parameters().get(i), new Write(node, null, i));
    }
    int before = placed;
    walk(node.body(), node);
    outline.sizes.put(node.id(), placed - before);
    function = outerFunction;
    routine = outerRoutine;
    return false;
  }

  @Override
  public Boolean visitTable(Expr.Table node) {
    for (Expr.Item item : node.items()) {
      walk(item.key(), node);
      walk(item.value(), node);
    }
    return false;
  }

  @Override
  public Boolean visitUnary(Expr.Unary node) {
    return walk(node.operand(), node);
  }

  @Override
  public Boolean visitBinary(Expr.Binary node) {
    walk(node.left(), node);
    return walk(node.right(), node);
  }

  @Override
  public Boolean visitIfElse(Expr.IfElse node) {
    walk(node.condition(), node);
    walk(node.whenTrue(), node);
    return walk(node.whenFalse(), node);
  }

  @Override
  public Boolean visitGroup(Expr.Group node) {
    return walk(node.inner(), node);
  }

  @Override
  public Boolean visitDeclare(Stat.Declare node) {
    walk(node.values(), node);
    for (int i = 0; i < node.locals().size(); i++) {
      declare(node.locals().get(i), Write.of(node, node.values(), i));
    }
    return false;
  }

  @Override
  public Boolean visitLocalFunction(Stat.LocalFunction node) {
    declare(node.local(), new Write(node, node.function(), 0));
    return walk(node.function(), node);
  }

  @Override
  public Boolean visitGlobalFunction(Stat.GlobalFunction node) {
    walk(node.function(), node);
    return assign(node.target(), new Write(node, node.function(), 0));
  }

  @Override
  public Boolean visitAssign(Stat.Assign node) {
    boolean steers = walk(node.values(), node);
    for (int i = 0; i < node.targets().size(); i++) {
      steers |= assign(node.targets().get(i), Write.of(node, node.values(), i));
    }
    return steers;
  }

  @Override
  public Boolean visitCompoundAssign(Stat.CompoundAssign node) {
    walk(node.value(), node);
    return assign(node.target(), new Write(node, null, 0));
  }

  @Override
  public Boolean visitCallStatement(Stat.CallStatement node) {
    return walk(node.call(), node);
  }

  @Override
  public Boolean visitDo(Stat.Do node) {
    return walk(node.body(), node);
  }

  @Override
  public Boolean visitIf(Stat.If node) {
    boolean steers = false;
    for (Stat.Clause clause : node.clauses()) {
      walk(clause.condition(), node);
      steers |= walk(clause.body(), node);
    }
    Block otherwise = node.otherwise();
    return (otherwise != null && walk(otherwise, node)) || steers;
  }

  @Override
  public Boolean visitWhile(Stat.While node) {
    walk(node.condition(), node);
    return walk(node.body(), node);
  }

  @Override
  public Boolean visitRepeat(Stat.Repeat node) {
    boolean steers = walk(node.body(), node);
    walk(node.condition(), node);
    return steers;
  }

  @Override
  public Boolean visitNumericFor(Stat.NumericFor node) {
    walk(node.from(), node);
    walk(node.to(), node);
    walk(node.step(), node);
    declare(node.variable(), new Write(node, null, 0));
    return walk(node.body(), node);
  }

  @Override
  public Boolean visitGenericFor(Stat.GenericFor node) {
    walk(node.values(), node);
    for (int i = 0; i < node.variables().size(); i++) {
      declare(node.variables().get(i), new Write(node, null, i));
    }
    return walk(node.body(), node);
  }

  @Override
  public Boolean visitReturn(Stat.Return node) {
    routine.returns().add(node);
    walk(node.values(), node);
    return true;
  }

  @Override
  public Boolean visitBreak(Stat.Break node) {
    return true;
  }

  @Override
  public Boolean visitContinue(Stat.Continue node) {
    return true;
  }

  @Override
  public Boolean visitTypeDeclaration(Stat.TypeDeclaration node) {
    return false;
  }

  @Override
  public Boolean visitClassDeclaration(Stat.ClassDeclaration node) {
    declare(node.local(), new Write(node, null, 0));
    walk(node.parent(), node);
    for (Expr.Function member : node.functions()) {
      walk(member, node);
    }
    return false;
  }
}
