package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises the functions that return a plain copy of their argument, shallow or deep. */
final class Copiers {
  private Copiers() {}

  /** The constructor of the copy; null for any other function. */
  static Expr.@Nullable Table constructorOf(FunctionThing function) {
    Site deep = function.deepCopyConstructor();
    if (deep != null && deep.node() instanceof Expr.Table made) {
      return made;
    }
    List<Stat> body = function.syntax().body().statements();
    return body.size() == 3
            && body.get(0) instanceof Stat.Declare declare
            && declare.values().size() == 1
            && declare.values().get(0) instanceof Expr.Table copy
            && copy.items().isEmpty()
            && body.get(1) instanceof Stat.GenericFor loop
            && copiesArgument(function, loop)
            && body.get(2) instanceof Stat.Return
        ? copy
        : null;
  }

  private static boolean copiesArgument(FunctionThing function, Stat.GenericFor loop) {
    List<Local> parameters = function.syntax().parameters();
    Expr source = loop.values().get(loop.values().size() - 1);
    if (Syntax.isCallOf(source, "pairs", "ipairs") && Syntax.arguments(source).size() == 1) {
      source = Syntax.arguments(source).get(0);
    }
    return parameters.size() == (function.syntax().isMethod() ? 2 : 1)
        && names(source, parameters.get(parameters.size() - 1))
        && loop.variables().size() == 2
        && loop.body().statements().size() == 1
        && loop.body().statements().get(0) instanceof Stat.Assign assign
        && assign.targets().get(0) instanceof Expr.Index target
        && names(target.key(), loop.variables().get(0))
        && names(assign.values().get(0), loop.variables().get(1));
  }

  private static boolean names(Expr expr, Local local) {
    return expr instanceof Expr.LocalRef reference && reference.local().id() == local.id();
  }
}
