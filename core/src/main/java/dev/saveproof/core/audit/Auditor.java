package dev.saveproof.core.audit;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.core.support.Workers;
import dev.saveproof.core.verify.GameVerifier;
import dev.saveproof.core.verify.PlaceReport;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.game.Game;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import java.util.ArrayList;
import java.util.List;

/** Audits the places that {@code verify} would run. They share their stores, and so one report. */
public final class Auditor {
  private final Dossier dossier = new Dossier();
  private final Inventory stores = new Inventory();
  private final List<PlaceTraffic> traffic = new ArrayList<>();

  private Auditor() {}

  public static AuditResult audit(
      Workspace workspace, VerifyRequest request, ProgressListener listener) {
    VerifyResult simulation = GameVerifier.verify(workspace, request, listener);
    Auditor auditor = new Auditor();
    List<Runnable> reading = List.of(() -> auditor.read(workspace, simulation));
    Workers.runAll("auditing " + workspace.folder(), reading);
    SimulationEvidence.gather(simulation, auditor.dossier);
    return new AuditResult(
        simulation,
        auditor.dossier.checklist(),
        auditor.dossier.others(),
        auditor.stores.keys(),
        List.copyOf(auditor.traffic));
  }

  private void read(Workspace workspace, VerifyResult simulation) {
    List<Subject> subjects = new ArrayList<>();
    List<Game> games = new ArrayList<>(workspace.games());
    for (PlaceReport place : simulation.places()) {
      Game game =
          games.stream().filter(g -> g.name().equals(place.name())).findFirst().orElseThrow();
      games.remove(game);
      subjects.add(new Subject(new Analysis(game), place, workspace.unread()));
    }
    FindingEvidence.gather(subjects, dossier);
    for (Subject subject : subjects) {
      new RequestEvidence(subject, dossier).gather();
      SaveEvidence.gather(subject, dossier);
      SchemaEvidence.gather(subject, dossier);
      LibraryEvidence.gather(subject, dossier);
      PurchaseEvidence.gather(subject, dossier);
      stores.add(subject);
      if (!subject.requests.isEmpty() || !subject.libraryLoads.isEmpty()) {
        traffic.add(PlaceTraffic.of(subject));
      }
    }
    RestoreEvidence.gather(subjects, dossier);
    UnseenSaves.gather(subjects, dossier);
  }
}
