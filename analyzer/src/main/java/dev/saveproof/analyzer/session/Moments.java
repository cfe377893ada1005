package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.Autosave;
import dev.saveproof.analyzer.save.Endless;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Reachability;
import dev.saveproof.analyzer.save.Timers;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The moments at which a live server writes a player save, and those at which it ought to. */
public final class Moments {
  /**
   * Progress that waits too long for a write.
   *
   * @param write one that the game does make: the nearest to what is missing
   * @param timer what repeats that write, if anything
   * @param change a place where play changes the save, if one is in sight
   */
  public record Lapse(
      PlayerSave save, Effect.Request write, @Nullable Context timer, @Nullable Site change) {}

  private final Analysis analysis;
  private final PlayerSave save;
  private final List<Effect.Request> onTimers = new ArrayList<>();
  private Effect.@Nullable Request onLeave;
  private Effect.@Nullable Request onClose;

  /**
   * Whether a purchase, or code that never runs, writes it. Their own changes are then no concern.
   */
  private boolean hasOtherWrites;

  /** The handlers that write it for a purchase or for an admin, and so save no ordinary play. */
  private final Set<FunctionThing> rareHandlers = new HashSet<>();

  private boolean inPlay;

  private Moments(Analysis analysis, PlayerSave save) {
    this.analysis = analysis;
    this.save = save;
    onLeave = save.leaveWrite();
    Reachability reachability = analysis.reachability();
    boolean isLoadLive = reachability.isLive(save.loads().get(0).context().entry());
    for (Effect.Request write : save.writes()) {
      if (!isLoadLive || reachability.canBeLive(write.context().entry())) {
        add(write);
      } else {
        hasOtherWrites = true;
      }
    }
  }

  public static Moments of(Analysis analysis, PlayerSave save) {
    return new Moments(analysis, save);
  }

  private void add(Effect.Request write) {
    if (analysis.timers().timerOf(write) != null) {
      onTimers.add(write);
      return;
    }
    switch (write.trigger()) {
      case CLOSE -> onClose = onClose == null ? write : onClose;
      case RECEIPT -> hasOtherWrites = true;
      case LEAVE -> {}
      // Code that is missing may well be a scheduler.
      case START, JOIN -> inPlay |= write.context().isHandedOver() || followsEvent(write);

      default -> {
        if (isRare(write)) {
          hasOtherWrites = true;
          rareHandlers.add(write.context().entry().function());
        } else {
          inPlay |= !isPartOfLoad(write);
        }
      }
    }
  }

  private static boolean isRare(Effect.Request write) {
    Context entry = write.context().chain().get(0);
    if (Syntax.signalOf(entry.site().node()).endsWith("PurchaseFinished")) {
      return true;
    }
    for (Guard guard : Guard.below(entry, write)) {
      if (guard.asksForStaff()) {
        return true;
      }
    }
    return false;
  }

  /** Whether it stands in a loop that something other than a sleep paces, as rounds do. */
  private boolean followsEvent(Effect.Request write) {
    for (Context link : write.context().chain()) {
      if (link.kind() == Context.Kind.LOOP
          && Effects.repeats(link.site(), analysis.timers().walk(link, write))) {
        return true;
      }
      if (link.kind() == Context.Kind.EACH && countsPeriods(link.site())) {
        return true;
      }
    }
    return false;
  }

  /** A counted loop that waits in each turn and, unlike a retry, never leaves early. */
  private static boolean countsPeriods(Site site) {
    return site.node() instanceof Stat.NumericFor loop
        && site.outline().mentions(loop, "wait")
        && !Endless.canLeave(loop.body(), true);
  }

  /** A first record, written for a player who has none. */
  private boolean isPartOfLoad(Effect.Request write) {
    for (Effect.Request load : save.loads()) {
      if (load.context().entry() == write.context().entry() && load.operation() == Operation.GET) {
        return write.trigger() != Trigger.EXPORT;
      }
    }
    return false;
  }

  /**
   * Whether an autosave is in truth a worker, which only the leave handler gives anything to write.
   */
  public boolean servesOnlyLeavers(Autosave autosave) {
    return onLeave == null && new Worker(analysis, autosave.timer()).servesOnlyTheEnd();
  }

  /** A write that a timer repeats during play. */
  public Effect.@Nullable Request autosave() {
    for (Effect.Request repeated : onTimers) {
      if (repeated.trigger() == Trigger.JOIN
          || (onLeave != null && Timers.passOf(repeated) != null)
          || !worker(repeated).servesOnlyTheEnd()) {
        return repeated;
      }
    }
    return null;
  }

  /** Null unless the save changes in play, and only a timer or the shutdown writes it. */
  public @Nullable Lapse withoutLeaveSave() {
    Effect.Request write = onTimers.isEmpty() ? onClose : onTimers.get(0);
    // Whoever calls an exported load is out of sight, and so is what they do on leave.
    if (write == null
        || onLeave != null
        || inPlay
        || save.loads().get(0).trigger() == Trigger.EXPORT) {
      return null;
    }
    for (Effect.Request repeated : onTimers) {
      if (isFollowedByWrite(repeated) || worker(repeated).hearsOfLeaving()) {
        return null;
      }
    }
    return lapse(write);
  }

  /** Null unless the save changes in play, and only a join, a leave or the shutdown writes it. */
  public @Nullable Lapse withoutAutosave() {
    if (inPlay || autosave() != null) {
      return null;
    }
    Effect.Request write =
        onLeave != null ? onLeave : onTimers.isEmpty() ? onClose : onTimers.get(0);
    return write == null ? null : lapse(write);
  }

  /** A player's own timer ends with their stay, so a write after it is their last. */
  private boolean isFollowedByWrite(Effect.Request repeated) {
    Site timer = Objects.requireNonNull(analysis.timers().timerOf(repeated)).site();
    for (Effect.Request write :
        repeated.trigger() == Trigger.JOIN ? save.writes() : List.<Effect.Request>of()) {
      for (Site step : Effects.sitesTo(write)) {
        if (step.unit() == timer.unit()
            && Blocks.allBefore(step).stream()
                .anyMatch(statement -> statement.id() == timer.node().id())) {
          return true;
        }
      }
    }
    return false;
  }

  private Worker worker(Effect.Request write) {
    Context timer = Objects.requireNonNull(analysis.timers().timerOf(write));
    return new Worker(analysis, timer);
  }

  private @Nullable Lapse lapse(Effect.Request write) {
    Changes changes = new Changes(analysis, save, rareHandlers);
    boolean isChanged = changes.arePossible() && !(hasOtherWrites && changes.areOnlyOutsidePlay());
    return isChanged
        ? new Lapse(save, write, analysis.timers().timerOf(write), changes.first())
        : null;
  }

  /** Why the save may be written at more moments than are known. */
  public @Nullable String unknown() {
    return analysis.shutdown().unseenWriter(save, "SetAsync", "UpdateAsync", "PlayerRemoving");
  }
}
