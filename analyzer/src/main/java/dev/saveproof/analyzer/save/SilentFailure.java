package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Expr;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds out whether a player whose load has failed, and who is not saved, gets to know of it. */
public final class SilentFailure {
  private SilentFailure() {}

  /** The read after whose failure the player plays on unaware; null if there is none. */
  public static Effect.@Nullable Request of(Analysis analysis, PlayerSave save) {
    Effect.Request load =
        analysis.afterFailedLoad(save) instanceof FailedLoad.Safe safe ? safe.unsaved() : null;
    Trigger trigger = load == null ? Trigger.EXPORT : load.trigger();
    if (load == null
        || !load.context().isProtected()
        || trigger == Trigger.EXPORT
        || trigger == Trigger.REMOTE) {
      return null;
    }
    if (!save.isWrittenOnLeave()
        && save.writes().stream().allMatch(write -> analysis.timers().timerOf(write) == null)) {
      return null; // A side record, such as a daily reward's.
    }
    TrialVisit trial = analysis.saves().trialOf(save);
    Notices failing = new Notices(trial, true);
    Visit.join(failing);
    if (failing.keepsTrying
        || failing.callsMissingCode
        || isKickedElsewhere(analysis, failing.entered)) {
      return null;
    }
    Notices usual = new Notices(trial, false);
    Visit.join(usual);
    return usual.notices.containsAll(failing.notices) ? load : null;
  }

  /** Another script may wait for the data, and kick with a word about it when none comes. */
  private static boolean isKickedElsewhere(Analysis analysis, Set<FunctionThing> entered) {
    for (Site kick : analysis.world().flow().program().uses("Kick")) {
      if (kick.node() instanceof Expr.MethodCall call
          && !call.arguments().isEmpty()
          && !entered.contains(analysis.world().flow().owner(kick))) {
        String message =
            String.valueOf(kick.outline().constantText(call.arguments().get(0)))
                .toLowerCase(Locale.ROOT);
        if (message.contains("load")) {
          return true;
        }
      }
    }
    return false;
  }
}
