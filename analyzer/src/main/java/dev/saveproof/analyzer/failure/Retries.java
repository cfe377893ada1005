package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.transform.LongWalks;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the loops and recursions that repeat a request because it has failed. */
public final class Retries {
  private final World world;
  private final List<Effect.Request> requests;
  private final Map<FunctionThing, Boolean> recursive = new HashMap<>();
  private final Map<List<Object>, List<Retry>> answers = new HashMap<>();
  private final LongWalks unfinished = new LongWalks("whether it retries a request");
  private @Nullable List<Retry> all;

  private Retries(Analysis analysis) {
    world = analysis.world();
    requests = analysis.requests();
  }

  public static Retries of(Analysis analysis) {
    return analysis.facts(Retries.class, Retries::new);
  }

  /**
   * Each retry but the polls, once for every request that goes through it, the shortest ways first.
   */
  public List<Retry> all() {
    if (all == null) {
      all = new ArrayList<>();
      for (Effect.Request request : requests) {
        Retry retry = around(request);
        if (retry != null && retry.kind() != Retry.Kind.POLL) {
          all.add(retry);
        }
      }
    }
    return all;
  }

  /** The loops and recursions of which that could not be told. */
  public List<Undecided> gaps() {
    all();
    return unfinished.gaps();
  }

  /** The innermost retry of a request, on the way that the request takes. */
  public @Nullable Retry around(Effect.Request request) {
    for (Context link : Witnesses.of(request)) {
      Retry retry = null;
      FunctionThing function = link.function();
      if (link.kind() == Context.Kind.PROMISE) {
        retry = promised(link.site(), request);
      } else if (link.kind().isLoop()) {
        retry = Circuit.canReact(link.site()) ? walked(link, request) : null;
      } else if (function != null
          && !function.isScript()
          && recursive.computeIfAbsent(function, this::callsItself)) {
        retry = walked(outermost(link), request);
      }
      if (retry != null) {
        return retry;
      }
    }
    return null;
  }

  /** Whether it does so directly or through one other function, as a retry would. */
  private boolean callsItself(FunctionThing function) {
    Flow flow = world.flow();
    for (Site caller : flow.callers(function)) {
      if (function.site().contains(caller)) {
        return true;
      }
      FunctionThing helper = flow.owner(caller);
      while (!helper.isScript() && helper.name() == null) {
        helper = flow.owner(helper.site());
      }
      for (Site call : helper.isScript() ? List.<Site>of() : flow.callers(helper)) {
        if (function.site().contains(call)) {
          return true;
        }
      }
    }
    return false;
  }

  private static Context outermost(Context call) {
    Context outermost = call;
    for (Context link = call; link != null; link = link.parent()) {
      outermost = link.function() == call.function() ? link : outermost;
    }
    return outermost;
  }

  private @Nullable Retry walked(Context link, Effect.Request request) {
    Circuit circuit = new Circuit(link);
    List<Object> key =
        List.of(link.site(), circuit.start().site(), request.site(), request.operation());
    List<Retry> known = answers.get(key);
    if (known == null) {
      Retry retry = Attempts.retry(world, circuit, request, unfinished);
      known = retry == null ? List.of() : List.of(retry);
      answers.put(key, known);
    }
    return known.isEmpty() ? null : known.get(0).of(request);
  }

  /** {@code Promise.retry(f, times)} and {@code Promise.retryWithDelay(f, times, seconds)}. */
  private @Nullable Retry promised(Site site, Effect.Request request) {
    if (!(site.node() instanceof Expr.Call call)) {
      return null;
    }
    String name = site.outline().memberName(call.callee());
    boolean waits = "retryWithDelay".equals(name) && call.arguments().size() > 2;
    if (!waits && !"retry".equals(name)) {
      return null;
    }
    double seconds =
        waits ? world.statics().value(site.unit(), call.arguments().get(2)).number() : 0;
    Delay.Growth growth = waits ? Delay.Growth.CONSTANT : Delay.Growth.NONE;
    for (Context link : request.context().chain()) {
      FunctionThing function = link.function();
      // The function that is retried may pause by itself.
      if (function != null && link.site().equals(site) && function.mentions("wait", "delay")) {
        growth = Delay.Growth.UNKNOWN;
      }
    }
    boolean isEndless =
        call.arguments().size() > 1
            && Double.isInfinite(
                world.statics().value(site.unit(), call.arguments().get(1)).number());
    Delay delay = new Delay(growth, List.of(), seconds, seconds, false, true);
    return new Retry(
        Retry.Kind.PROMISE, site, request, null, delay, !isEndless, false, false, null);
  }
}
