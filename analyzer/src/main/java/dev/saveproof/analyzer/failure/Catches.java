package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where failures are caught, and whether anything comes of that. */
public final class Catches {
  private final World world;
  private final Map<Site, Catch> catches = new LinkedHashMap<>();

  private Catches(Analysis analysis) {
    world = analysis.world();
    for (Effect.Request request : analysis.requests()) {
      Context catcher = catcherOf(request.context());
      if (catcher != null && !catches.containsKey(catcher.site())) {
        catches.put(catcher.site(), new Catch(catcher.site(), request, ignores(catcher, request)));
      }
    }
  }

  public static Catches of(Analysis analysis) {
    return analysis.facts(Catches.class, Catches::new);
  }

  public List<Catch> all() {
    return List.copyOf(catches.values());
  }

  /** Where a request's failure is seen to be logged. Null proves nothing. Costs two walks. */
  public @Nullable Site logOf(Effect.Request request) {
    return Outage.logOf(world, request);
  }

  /** The nearest {@code pcall} or promise. */
  static @Nullable Context catcherOf(Context context) {
    Context pcall = context.inThread(Context.Kind.PCALL);
    return pcall != null || context.thread().kind() != Context.Kind.PROMISE
        ? pcall
        : context.thread();
  }

  private boolean ignores(Context catcher, Effect.Request request) {
    Site site = catcher.site();
    if (catcher.kind() == Context.Kind.PROMISE) {
      return ignoresRejection(site);
    }
    Context outer = Objects.requireNonNull(catcher.parent());
    if (outer.site().equals(site)) {
      return outer.kind() == Context.Kind.THREAD; // As in task.spawn(pcall, f).
    }
    if (!(site.node() instanceof Expr.Call call)
        || (isBuiltin(site.unit(), call.callee(), "xpcall")
            && call.arguments().size() > 1
            && !isSilent(site.unit(), call.arguments().get(1)))) {
      return false;
    }
    List<Context> chain = request.context().chain();
    int inside = catcher.depth() + 1;
    FunctionThing body = inside < chain.size() ? chain.get(inside).function() : null;
    if (body == null) {
      return !new Results(site).showFailure(request.operation() != Operation.SET);
    }
    Site step = request.site();
    for (int i = chain.size() - 1; i > inside; i--) {
      step = body.site().contains(chain.get(i).site()) ? chain.get(i).site() : step;
    }
    return !new Results(site).showFailure(returnsValue(body))
        && !SuccessSigns.areLeft(body, step, request.operation());
  }

  /** The library itself logs a rejection that nothing handles. */
  private boolean ignoresRejection(Site promise) {
    Outline outline = promise.outline();
    Node node = promise.node();
    while (outline.parent(node) instanceof Expr.MethodCall next
        && next.object().id() == node.id()) {
      List<Expr> arguments = next.arguments();
      if (next.name().equals("catch") || (next.name().equals("andThen") && arguments.size() > 1)) {
        return !arguments.isEmpty()
            && isSilent(promise.unit(), arguments.get(arguments.size() - 1))
            && !new Results(new Site(promise.unit(), lastOfChain(outline, next))).showFailure(true);
      }
      if (next.name().equals("await") || next.name().equals("awaitStatus")) {
        return !new Results(new Site(promise.unit(), next)).showFailure(true);
      }
      node = next;
    }
    return false;
  }

  private static Node lastOfChain(Outline outline, Node call) {
    return outline.parent(call) instanceof Expr.MethodCall next && next.object().id() == call.id()
        ? lastOfChain(outline, next)
        : call;
  }

  /** Whether an error handler does nothing but return. */
  private boolean isSilent(Unit unit, Expr handler) {
    if (!(world.statics().value(unit, handler).single() instanceof Atom.Closure closure)) {
      return isFormatter(unit, handler);
    }
    List<Stat> statements = closure.function().syntax().body().statements();
    if (statements.isEmpty()) {
      return true;
    }
    if (!(statements.get(0) instanceof Stat.Return only)) {
      return false;
    }
    for (Expr value : only.values()) {
      if (Syntax.isCall(value)
          && !(value instanceof Expr.Call call
              && isFormatter(closure.function().unit(), call.callee()))) {
        return false;
      }
    }
    return true;
  }

  private boolean isFormatter(Unit unit, Expr function) {
    return isBuiltin(unit, function, "debug.traceback") || isBuiltin(unit, function, "tostring");
  }

  private boolean isBuiltin(Unit unit, Expr expr, String name) {
    return world.statics().value(unit, expr).single() instanceof Atom.Named named
        && named.thing() instanceof Thing.Standard standard
        && standard.name().equals(name);
  }

  private static boolean returnsValue(FunctionThing function) {
    for (Stat.Return statement : function.returns()) {
      if (!statement.values().isEmpty()) {
        return true;
      }
    }
    return false;
  }
}
