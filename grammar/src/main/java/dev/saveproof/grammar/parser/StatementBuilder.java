package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;

/** Builds each statement from the waiting values and blocks, just after its last token. */
final class StatementBuilder {
  private final TokenWindow tokens;
  private final Scopes scopes;
  private final Values values;
  private final Exports exports;
  private final Diagnosis diagnosis;
  private final Pile<Stat> statements = new Pile<>();
  private final Pile<Block> blocks = new Pile<>();

  /** The keyword of the latest statement if it must end its block, or else empty. */
  private String exit = "";

  StatementBuilder(
      TokenWindow tokens, Scopes scopes, Values values, Exports exports, Diagnosis diagnosis) {
    this.tokens = tokens;
    this.scopes = scopes;
    this.values = values;
    this.exports = exports;
    this.diagnosis = diagnosis;
  }

  int mark() {
    return statements.size();
  }

  void add(Stat statement) {
    statements.push(statement);
    values.endStatement();
  }

  void block(int start, int mark) {
    blocks.push(new Block(start, tokens.current.start, statements.take(mark)));
  }

  Block popBlock() {
    return blocks.pop();
  }

  void checkNothingFollowsExit() {
    if (!exit.isEmpty()) {
      diagnosis.checkBlockEnds(exit);
      exit = "";
    }
  }

  void declare(int start, int names, int mark, Declaring declaring) {
    scopes.declarePending(names, declaring.isConstant);
    List<Local> locals = scopes.takePending(names);
    List<Expr> initial = values.take(mark);
    if (declaring.isExported) {
      for (Local local : locals) {
        exports.add(local);
      }
    }
    if (declaring.isConstant && initial.size() != locals.size() && !endsInManyValues(initial)) {
      throw new SyntaxFailure(start, end(), "`const` needs exactly one value for each name");
    }
    add(new Stat.Declare(values.nextId(), start, end(), locals, initial, declaring.isExported));
  }

  private static boolean endsInManyValues(List<Expr> list) {
    Expr last = list.isEmpty() ? null : list.get(list.size() - 1);
    return last instanceof Expr.Varargs || (last != null && isCall(last));
  }

  private static boolean isCall(Expr value) {
    return value instanceof Expr.Call || value instanceof Expr.MethodCall;
  }

  /** Declares the name just matched, which is in scope within its own function. */
  void declareName(Declaring declaring) {
    int names = scopes.markPending();
    scopes.addPending(tokens.previous.start, tokens.previous.word, null);
    scopes.declarePending(names, declaring.isConstant);
  }

  /** The local that {@link #declareName} declared. */
  Local takeName(Declaring declaring) {
    Local local = scopes.popPending();
    if (declaring.isExported) {
      exports.add(local);
    }
    return local;
  }

  void localFunction(int start, Declaring declaring) {
    Expr.Function function = (Expr.Function) values.pop();
    Local local = takeName(declaring);
    add(
        new Stat.LocalFunction(
            values.nextId(), start, end(), local, function, declaring.isExported));
  }

  void globalFunction(int start) {
    Expr.Function function = (Expr.Function) values.pop();
    add(new Stat.GlobalFunction(values.nextId(), start, end(), values.pop(), function));
  }

  void checkTarget() {
    Expr target = values.peek();
    if (target instanceof Expr.LocalRef reference) {
      if (scopes.isConstant(reference.local())) {
        String name = Wording.quote(reference.local().name());
        throw new SyntaxFailure(target, name + " is a constant, so it cannot be assigned again");
      }
    } else if (!(target instanceof Expr.Field
        || target instanceof Expr.Index
        || target instanceof Expr.Global)) {
      throw new SyntaxFailure(target, "only a variable or a field can be assigned to");
    }
  }

  void assign(int mark, int split) {
    List<Expr> assigned = values.take(split);
    List<Expr> targets = values.take(mark);
    add(new Stat.Assign(values.nextId(), targets.get(0).start(), end(), targets, assigned));
  }

  void compoundAssign(int operator) {
    Expr value = values.pop();
    Expr target = values.pop();
    add(
        new Stat.CompoundAssign(
            values.nextId(), target.start(), end(), Operators.binaryOf(operator), target, value));
  }

  void callUnlessAssigned(int mark) {
    if (values.mark() > mark) {
      Expr call = values.pop();
      if (!isCall(call)) {
        throw diagnosis.incompleteStatement(call);
      }
      add(new Stat.CallStatement(values.nextId(), call.start(), end(), call));
    }
  }

  void doBlock(int start) {
    add(new Stat.Do(values.nextId(), start, end(), blocks.pop()));
  }

  void ifStatement(int start, int mark, boolean hasElse) {
    Block otherwise = hasElse ? blocks.pop() : null;
    Stat.Clause[] clauses = new Stat.Clause[values.mark() - mark];
    for (int i = clauses.length - 1; i >= 0; i--) {
      clauses[i] = new Stat.Clause(values.pop(), blocks.pop());
    }
    add(new Stat.If(values.nextId(), start, end(), List.of(clauses), otherwise));
  }

  void whileLoop(int start) {
    add(new Stat.While(values.nextId(), start, end(), values.pop(), blocks.pop()));
  }

  void repeatLoop(int start) {
    add(new Stat.Repeat(values.nextId(), start, end(), blocks.pop(), values.pop()));
  }

  void forLoop(int start, int names, int mark, boolean isNumeric) {
    int id = values.nextId();
    Block body = blocks.pop();
    if (isNumeric) {
      Expr step = values.mark() - mark == 3 ? values.pop() : null;
      Expr to = values.pop();
      Expr from = values.pop();
      add(new Stat.NumericFor(id, start, end(), scopes.popPending(), from, to, step, body));
    } else {
      List<Local> variables = scopes.takePending(names);
      add(new Stat.GenericFor(id, start, end(), variables, values.take(mark), body));
    }
  }

  void returnValues(int start, int mark) {
    Stat.Return statement = new Stat.Return(values.nextId(), start, end(), values.take(mark));
    if (scopes.isInMainFunction()) {
      exports.noteReturn(statement);
    }
    add(statement);
    exit = "return";
  }

  void breakLoop(int start) {
    exitLoop(new Stat.Break(values.nextId(), start, end()), "break");
  }

  void continueLoop(int start) {
    exitLoop(new Stat.Continue(values.nextId(), start, end()), "continue");
  }

  private void exitLoop(Stat statement, String keyword) {
    if (!scopes.isInLoop()) {
      throw new SyntaxFailure(
          statement, "`" + keyword + "` must be inside a loop of the same function");
    }
    add(statement);
    exit = keyword;
  }

  void typeDeclaration(int start) {
    add(new Stat.TypeDeclaration(values.nextId(), start, end()));
  }

  private int end() {
    return tokens.previous.end;
  }
}
