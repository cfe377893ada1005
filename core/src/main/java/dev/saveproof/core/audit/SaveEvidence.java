package dev.saveproof.core.audit;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.lock.Locks;
import dev.saveproof.analyzer.lock.Releases;
import dev.saveproof.analyzer.lock.SessionLock;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.SilentFailure;
import dev.saveproof.analyzer.session.Moments;
import dev.saveproof.analyzer.story.Excerpts;

/** What speaks for the life of one player save that the game's own code keeps. */
final class SaveEvidence {
  private final Analysis analysis;
  private final PlayerSave save;
  private final Dossier dossier;
  private final String store;
  private final Span load;

  private SaveEvidence(Analysis analysis, PlayerSave save, Dossier dossier) {
    this.analysis = analysis;
    this.save = save;
    this.dossier = dossier;
    store = save.address().storeLabel();
    load = Excerpts.request(save.loads().get(0));
  }

  static void gather(Subject subject, Dossier dossier) {
    for (PlayerSave save : subject.analysis.playerSaves()) {
      SaveEvidence evidence = new SaveEvidence(subject.analysis, save, dossier);
      evidence.failedLoad();
      evidence.lock();
      evidence.moments();
      evidence.shutdown();
    }
  }

  private void failedLoad() {
    if (!(analysis.afterFailedLoad(save) instanceof FailedLoad.Safe safe)) {
      dossier.lacks(
          Item.FAILED_LOAD,
          "a failed load from " + store + " is not seen to stop every write",
          load);
      return;
    }
    dossier.shows(Item.FAILED_LOAD, "nothing overwrites " + store + " after a failed load", load);
    if (safe.kick() != null) {
      dossier.shows(Item.FAILED_LOAD, "the player is kicked", Excerpts.head(safe.kick().site()));
    } else if (safe.unsaved() != null && SilentFailure.of(analysis, save) == null) {
      dossier.shows(Item.FAILED_LOAD, "the failure is passed on to the player", load);
    } else {
      dossier.lacks(Item.FAILED_LOAD, "the player is not seen to be kicked or told", load);
    }
  }

  private void lock() {
    SessionLock lock =
        Locks.of(analysis).all().stream()
            .filter(one -> one.save().address().isSameAs(save.address()))
            .findFirst()
            .orElse(null);
    if (lock == null) {
      dossier.lacks(Item.LOCKS, "the load from " + store + " is not seen to take a lock", load);
      return;
    }
    dossier.shows(
        Item.LOCKS, "the load from " + store + " takes a lock", Excerpts.request(lock.claim()));
    if (!lock.checks().isEmpty() && lock.uncheckedWrites().isEmpty()) {
      dossier.shows(
          Item.LOCKS,
          "a write stops when another server holds it",
          Excerpts.head(lock.checks().get(0)));
    } else {
      dossier.lacks(Item.LOCKS, "writes to " + store + " are not seen to check the lock", load);
    }
    for (Releases.Release release : lock.releases().releases()) {
      dossier.shows(Item.LOCKS, "the last write gives it up", Excerpts.request(release.write()));
    }
  }

  private void moments() {
    Effect.Request leave = save.leaveWrite();
    if (leave != null) {
      dossier.shows(Item.SAVE_MOMENTS, store + " is written on leave", Excerpts.request(leave));
    } else {
      dossier.lacks(Item.SAVE_MOMENTS, store + " is not seen to be written on leave", load);
    }
    Effect.Request autosave = Moments.of(analysis, save).autosave();
    if (autosave != null
        && analysis.timers().autosaves(save).stream().allMatch(timer -> timer.isStaggered())) {
      dossier.shows(
          Item.SAVE_MOMENTS,
          store + " is written on a timer, and not for all players at once",
          Excerpts.request(autosave));
    } else {
      dossier.lacks(
          Item.SAVE_MOMENTS, store + " is not seen to be written on a staggered timer", load);
    }
  }

  private void shutdown() {
    for (CloseCallback callback : analysis.shutdown().bound(save)) {
      Effect.Request write = callback.writeOf(save);
      Span at = Excerpts.head(callback.entry().site());
      if (write != null && !write.context().isInEntryThread() && callback.awaits(save)) {
        dossier.shows(
            Item.SAVE_MOMENTS,
            "shutdown writes " + store + " in parallel, and waits for the writes",
            at);
        return;
      }
      if (write == null && callback.holdsServerFor(save) && save.leaveWrite() != null) {
        dossier.shows(
            Item.SAVE_MOMENTS, "shutdown waits while the leave handlers write " + store, at);
        return;
      }
    }
    dossier.lacks(
        Item.SAVE_MOMENTS,
        "shutdown is not seen to write " + store + " in parallel and wait",
        load);
  }
}
