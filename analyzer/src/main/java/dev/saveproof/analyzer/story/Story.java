package dev.saveproof.analyzer.story;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Builds the trace of a finding, step by step in execution order. */
public final class Story {
  /** Longer chains of calls are told by their first and last links. */
  private static final int MAX_CALLS = 4;

  private final List<Step> steps = new ArrayList<>();

  public List<Step> steps() {
    return steps;
  }

  public Story at(Span span, String text) {
    steps.add(new Step(span, text));
    return this;
  }

  public Story at(Site site, String text) {
    return at(Excerpts.head(site), text);
  }

  public Story at(Effect.Request request, String text) {
    return at(Excerpts.request(request), text);
  }

  /** What makes the engine run an entry. Says nothing for a script's own top level. */
  public Story entry(Entry entry) {
    String name = entry.function().name();
    String handler = name == null ? "this handler" : "`" + name + "`";
    return switch (entry.trigger()) {
      case START -> this;
      case JOIN -> at(entry.site(), "a player joins, which runs " + handler);
      case CHARACTER -> at(entry.site(), "a character spawns, which runs " + handler);
      case LEAVE -> at(entry.site(), "the player leaves, which runs " + handler);
      case CLOSE ->
          at(
              entry.site(),
              "the server closes, which runs " + (name == null ? "this callback" : handler));
      case FRAME -> at(entry.site(), "every frame runs " + handler);
      case CHANGE -> at(entry.site(), "a change runs " + handler);
      case REMOTE -> at(entry.site(), "a client's call runs " + handler);
      case RECEIPT -> at(entry.site(), "a purchase runs " + handler);
      case EVENT -> at(entry.site(), "an event runs " + handler);
      case EXPORT ->
          at(
              entry.site(),
              (name == null ? "this function" : handler)
                  + " is exported, so any script can call it");
    };
  }

  /** The entry, and the calls and threads from there to an effect. */
  public Story pathTo(Effect effect) {
    return entry(effect.context().entry()).callsBetween(effect.context().chain().get(0), effect);
  }

  /** The calls of named functions, and the new threads, below a link and down to an effect. */
  public Story callsBetween(Context outer, Effect effect) {
    List<Step> calls = new ArrayList<>();
    List<Context> chain = effect.context().chain();
    for (Context link : chain.subList(chain.indexOf(outer) + 1, chain.size())) {
      FunctionThing callee = link.function();
      if (link.site().equals(outer.site()) || link.site().equals(effect.site())) {
        continue;
      }
      if (link.kind() == Context.Kind.THREAD) {
        calls.add(new Step(Excerpts.head(link.site()), "a new thread starts here"));
      } else if (callee != null
          && callee.name() != null
          && !isGivenFunction(link.site())
          && Objects.requireNonNull(link.parent()).kind() != Context.Kind.THREAD) {
        calls.add(new Step(Excerpts.head(link.site()), "this calls `" + callee.name() + "`"));
      }
    }
    if (calls.size() > MAX_CALLS) {
      calls.subList(MAX_CALLS / 2, calls.size() - MAX_CALLS / 2).clear();
    }
    steps.addAll(calls);
    return this;
  }

  /** The call on the way to an effect that stands in the same function as a site, if one does. */
  public Story callInFunctionOf(Site site, Effect effect, String text) {
    Outline outline = site.unit().outline();
    for (Context link : effect.context().chain()) {
      FunctionThing callee = link.function();
      if (callee != null
          && callee.name() != null
          && link.site().unit() == site.unit()
          && link.depth() > 1
          && outline.owner(link.site().node()).id() == outline.owner(site.node()).id()) {
        return at(link.site(), text);
      }
    }
    return this;
  }

  /** A helper such as {@code retry(function() ... end)} adds nothing to a story. */
  private static boolean isGivenFunction(Site call) {
    for (Expr argument :
        Syntax.isCall(call.node()) ? Syntax.arguments((Expr) call.node()) : List.<Expr>of()) {
      if (argument instanceof Expr.Function) {
        return true;
      }
    }
    return false;
  }
}
