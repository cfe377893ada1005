package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Timers;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One player's state under several keys that are written at the same moment.
 *
 * @param writes one for each key
 * @param isLooped whether a loop makes up keys, so that there are more of them than of writes
 */
public record SpreadSave(List<Effect.Request> writes, boolean isLooped) {
  /** A loop further up than this goes through services or listeners, not fields. */
  private static final int MAX_CALLS = 2;

  public static @Nullable SpreadSave of(Analysis analysis) {
    Map<Object, List<Effect.Request>> byMoment = new LinkedHashMap<>();
    for (PlayerSave save : analysis.playerSaves()) {
      Set<Object> moments = new HashSet<>();
      for (Effect.Request write : save.writes()) {

        Context timer = analysis.timers().timerOf(write);
        Object moment =
            write.trigger() == Trigger.LEAVE
                ? Trigger.LEAVE
                : timer == null ? write.context().entry().site() : timer.site();
        if ((timer != null || write.trigger() == Trigger.CLOSE || write.trigger() == Trigger.LEAVE)
            && moments.add(moment)) {
          if (isForEachField(write)) {
            return new SpreadSave(List.of(write), true);
          }
          // A request that can go to several places, as to one of three slots, still goes to one.
          List<Effect.Request> together =
              byMoment.computeIfAbsent(moment, unused -> new ArrayList<>());
          if (together.stream().noneMatch(other -> isSameOrCopy(other, write))) {
            together.add(write);
          }
        }
      }
    }
    List<Effect.Request> most = List.of();
    for (List<Effect.Request> together : byMoment.values()) {
      most = together.size() > most.size() ? together : most;
    }
    return most.size() > 1 ? new SpreadSave(most, false) : null;
  }

  /** A backup is written from the very same expression, in the same function. */
  private static boolean isSameOrCopy(Effect.Request first, Effect.Request second) {
    if (first.site().equals(second.site())) {
      return first.context() == second.context();
    }
    String value = valueName(first);
    return first.site().unit() == second.site().unit()
        && !value.isEmpty()
        && value.equals(valueName(second));
  }

  /**
   * What tells apart the variable that is written, or the table that it is an entry of; otherwise
   * empty.
   */
  private static String valueName(Effect.Request write) {
    Site site = write.site();
    List<Expr> arguments = Syntax.arguments((Expr) site.node());
    int position = site.node() instanceof Expr.MethodCall ? 1 : 3;
    Expr value =
        write.operation() == Operation.SET && position < arguments.size()
            ? arguments.get(position)
            : null;
    Variable variable =
        value == null
            ? null
            : site.outline()
                .variable(
                    value instanceof Expr.Index index
                            && !(index.key() instanceof Expr.Str)
                            && !(index.key() instanceof Expr.Num)
                        ? index.object()
                        : value);
    return variable == null ? "" : variable.name() + variable.id();
  }

  /**
   * Whether it stands in a loop, other than one over the players, that its key or its store varies
   * with.
   */
  private static boolean isForEachField(Effect.Request write) {
    Address address = write.addresses().get(0);
    if (!address.namesPlayer() || (write.addresses().size() == 1 && !isMadeUp(address))) {
      return false;
    }
    Context players = write.trigger() == Trigger.LEAVE ? null : Timers.passOf(write);
    int calls = 0;
    for (Context link = write.context();
        link != null && link != players && calls <= MAX_CALLS;
        link = link.parent()) {
      FunctionThing function = link.function();
      calls += function != null && function.name() != null ? 1 : 0;
      if (link.kind() == Context.Kind.EACH
          && link.site().node() instanceof Stat.GenericFor loop
          && !onlyWaits(link.site().outline(), loop)) {
        return true;
      }
    }
    return false;
  }

  /** A loop over a list of delays is a retry. */
  private static boolean onlyWaits(Outline outline, Stat.GenericFor loop) {
    for (Local local : loop.variables()) {
      for (Expr use : outline.variable(local).reads()) {
        if (!(outline.parent(use) instanceof Expr.Call call
                && outline.mentions(call.callee(), "wait"))
            && !(outline.parent(use) instanceof Expr.Call log
                && outline.mentions(log.callee(), "warn"))) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isMadeUp(Address address) {
    Site opening = address.opening();
    boolean isOpenedOnce = opening != null && opening.isTopLevel();
    return address.key().contains(Patterns.UNKNOWN)
        || (!isOpenedOnce && (address.name() + address.scope()).contains(Patterns.UNKNOWN));
  }
}
