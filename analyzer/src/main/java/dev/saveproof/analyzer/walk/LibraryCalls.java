package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Expr;

/** Walks one call into a module that is described, or missing. */
final class LibraryCalls {
  private final Walker walker;
  private final Site site;

  LibraryCalls(Walker walker, Site site) {
    this.walker = walker;
    this.site = site;
  }

  Values call(Thing.External owner, String name, Values arguments) {
    Values assumed =
        walker.plan.standIn(new Call(site, Value.of(new Atom.Named(owner)), name, arguments));
    if (assumed != null) {
      return assumed;
    }
    Library library = owner.library();
    Method method = Method.named(name);
    if (library == Library.PROMISE) {
      return new Promises(walker, site).function(name, arguments);
    }
    if (method == Method.CONNECT) {
      // A holder of connections takes the signal first.
      boolean isHeld = arguments.size() > 1 && !arguments.first().has(Atom.Closure.class);
      Value signal =
          isHeld ? arguments.first() : Value.of(walker.world.game.placeholder(owner.member()));
      return new EngineCalls(walker, site).connect(signal, arguments.get(isHeld ? 1 : 0));
    }
    if (method == Method.AWAIT_SIGNAL || method == Method.FIRE) {
      return new EngineCalls(walker, site).call(Value.SOME, name, arguments);
    }
    if (Promises.isMethod(name)) {
      return new Promises(walker, site).methodOfUnknown(name, arguments);
    }
    if (name.endsWith("Async")) {
      walker.yields(site, Effect.Yield.Cause.ENGINE);
    }
    return library == null ? missing(owner, arguments) : described(owner, name, arguments);
  }

  private Values missing(Thing.External owner, Values arguments) {
    Value guessed = walker.isRelevant(site.node()) ? walker.invoker.calleesOf(site) : Value.NONE;
    if (!guessed.isNone()) {
      return walker.invoker.invoke(
          site,
          guessed,
          site.node() instanceof Expr.MethodCall ? arguments.after(Value.SOME) : arguments);
    }
    walker.emit(new Effect.MissingCall(walker.context, site, owner.module()));
    return resultOf(
        owner,
        walker
            .invoker
            .unknownCall(site, arguments)
            .marked(isGivenOnlyTables(arguments) ? 0 : walker.unseen()));
  }

  private Values described(Thing.External owner, String name, Values arguments) {
    if (owner.library() == Library.KNIT
        && (name.equals("GetService") || name.equals("CreateService"))) {
      Value service =
          walker.world.valueOf(walker.world.flow.things(site.unit(), (Expr) site.node()));
      return Values.of(service.isNone() ? Value.SOME : service);
    }
    for (int i = 0; i < arguments.size(); i++) {
      walker.connect(Trigger.EVENT, site, arguments.get(i), Values.unknown(0));
    }
    return owner.library() == Library.SIGNAL
        ? Values.of(Value.SOME)
        : resultOf(owner, walker.invoker.unfollowed(arguments));
  }

  private static Values resultOf(Thing.External owner, Values unknown) {
    return unknown
        .drop(1)
        .after(
            Value.of(new Atom.Named(owner)).or(Value.NIL).or(Value.FALSE).marked(unknown.marks()));
  }

  /** Such a call copies or merges, and knows nothing of the player that it could tell. */
  private static boolean isGivenOnlyTables(Values arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).has(Obj.class)
          && !(arguments.get(i).truthy().single() instanceof Obj obj
              && obj.kind() == Obj.Kind.TABLE)) {
        return false;
      }
    }
    return arguments.first().has(Obj.class) && !Marks.has(arguments.marks(), Marks.USER);
  }
}
