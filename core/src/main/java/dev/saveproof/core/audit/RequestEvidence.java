package dev.saveproof.core.audit;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.failure.Catches;
import dev.saveproof.analyzer.failure.Delay;
import dev.saveproof.analyzer.failure.Retries;
import dev.saveproof.analyzer.failure.Retry;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.transform.Transform;
import dev.saveproof.analyzer.transform.Transforms;
import java.util.List;

/** What speaks for the way in which the game's own code makes its requests. */
final class RequestEvidence {
  private final Subject subject;
  private final Analysis analysis;
  private final Dossier dossier;

  RequestEvidence(Subject subject, Dossier dossier) {
    this.subject = subject;
    this.analysis = subject.analysis;
    this.dossier = dossier;
  }

  void gather() {
    protection();
    for (PlayerSave save : analysis.playerSaves()) {
      String store = save.address().storeLabel();
      failure(save.loads().get(0), "a failed load from " + store);
      Effect.Request write = save.leaveWrite();
      if (write != null || !save.writes().isEmpty()) {
        failure(write != null ? write : save.writes().get(0), "a failed save to " + store);
      }
      transforms(save);
    }
  }

  private void protection() {
    List<Effect.Request> bare =
        subject.requests.stream().filter(request -> !analysis.isProtected(request)).toList();
    if (!bare.isEmpty()) {
      dossier.lacks(
          Item.REQUESTS, "nothing is seen to catch a failure here", Excerpts.request(bare.get(0)));
      return;
    }
    for (Effect.Request request : subject.requests) {
      dossier.shows(
          Item.REQUESTS, "every way to a request catches its failure", Excerpts.request(request));
    }
  }

  private void failure(Effect.Request request, String what) {
    Retry retry = Retries.of(analysis).around(request);
    if (retry != null && retry.delay().growth() == Delay.Growth.GROWING) {
      dossier.shows(
          Item.REQUESTS, what + " is retried with a growing delay", Excerpts.head(retry.site()));
    } else {
      dossier.lacks(
          Item.REQUESTS,
          what + " is not seen to be retried with a growing delay",
          Excerpts.request(request));
    }
    Site log = Catches.of(analysis).logOf(request);
    if (log != null) {
      dossier.shows(Item.REQUESTS, what + " is logged", Excerpts.head(log));
    } else {
      dossier.lacks(Item.REQUESTS, what + " is not seen to be logged", Excerpts.request(request));
    }
  }

  private void transforms(PlayerSave save) {
    String store = save.address().storeLabel();
    for (Effect.Request write : save.writes()) {
      Transform transform = Transforms.of(analysis).transformOf(write);
      if (transform != null && transform.usesStored() && transform.sideEffects().isEmpty()) {
        dossier.shows(
            Item.TRANSFORMS,
            "the transform that writes "
                + store
                + " reads the stored value and changes no game state",
            Excerpts.request(write));
      } else {
        dossier.lacks(
            Item.TRANSFORMS,
            "this write to " + store + " is not seen to go through a pure transform",
            Excerpts.request(write));
      }
    }
  }
}
