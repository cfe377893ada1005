package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import org.jspecify.annotations.Nullable;

/** What becomes of the session that one of a library's loads opens. */
public final class LibrarySession {
  private final World world;
  private final DataLibrary library;
  private final Effect load;
  private final Endings endings;
  private final OpeningPlan opening;
  private @Nullable LossListeners listeners;

  LibrarySession(World world, DataLibrary library, Effect load, Endings endings) {
    this.world = world;
    this.library = library;
    this.load = load;
    this.endings = endings;
    opening = new OpeningPlan(library, load.site());
    new Walker(world, opening).run(load.context().entry());
  }

  public DataLibrary library() {
    return library;
  }

  /** The likeliest way to the load. */
  public Effect load() {
    return load;
  }

  private boolean isOnArrival() {
    Trigger trigger = load.context().entry().trigger();
    return trigger == Trigger.JOIN || trigger == Trigger.CHARACTER;
  }

  /** Whether it is a player's and lasts for their visit, unlike one that is opened for an edit. */
  public boolean lastsForVisit() {
    return opening.hasLoaded
        && (opening.isForPlayer || isOnArrival())
        && (!opening.homes.isEmpty() || (isOnArrival() && !opening.isEnded));
  }

  /** Whether the player is seen to be kicked or sent away when the load fails. */
  public boolean dismissesAfterFailure() {
    return refused().isDismissed;
  }

  private RefusedPlan refused() {
    RefusedPlan refused = new RefusedPlan(library, load.site(), opening.homes.keySet());
    new Walker(world, refused).run(load.context().entry());
    return refused;
  }

  public @Nullable UnhandledFailure unhandledFailure() {
    if (library.failure() == DataLibrary.Failure.HANDLED) {
      return null;
    }
    RefusedPlan refused = refused();
    if (!refused.hasLoaded || refused.isDismissed) {
      return null;
    }
    if (refused.use != null) {
      return new UnhandledFailure(UnhandledFailure.Kind.USED, refused.use);
    }
    if (refused.isOutOfSight || !lastsForVisit()) {
      return null;
    }
    if (refused.standIn != null) {
      return new UnhandledFailure(UnhandledFailure.Kind.REPLACED, refused.standIn);
    }
    return refused.isNoticed || !isOnArrival()
        ? null
        : new UnhandledFailure(UnhandledFailure.Kind.UNNOTICED, load.site());
  }

  public boolean canEndOnLeave() {
    return endings.canFollowLeaving(load);
  }

  /** Where the leave handler forgets it, before looking for it to end it. */
  public @Nullable Site droppedOnLeave() {
    return endings.dropsBeforeEnding(opening.homes.keySet());
  }

  /** A way in which leaving ends it. */
  public @Nullable Effect endOnLeave() {
    return endings.onLeave();
  }

  /** Where it is kept for a player who left during the load, if nothing then ends it. */
  public @Nullable Site keptForLeaver() {
    boolean isKept =
        !opening.isEnded
            && !opening.canBeCancelled
            && !opening.homes.isEmpty()
            && !library.does(DataLibrary.Duty.ENDS_PENDING_LOAD)
            && endings.missPendingLoad();
    return isKept ? opening.homes.values().iterator().next() : null;
  }

  public boolean ignoresLoss() {
    return !library.lossSignals().isEmpty() && !listeners().responds();
  }

  /** Where the game listens for the loss of a session, if it does. */
  public @Nullable Site lossListener() {
    return listeners().listener();
  }

  private LossListeners listeners() {
    if (listeners == null) {
      listeners = new LossListeners(world, library);
    }
    return listeners;
  }
}
