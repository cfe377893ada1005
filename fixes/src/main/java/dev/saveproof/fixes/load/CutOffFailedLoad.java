package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Fix;
import java.util.List;
import java.util.function.Supplier;

/** Mends {@code default-on-failed-load}: the player is kicked, and nothing of theirs is saved. */
public final class CutOffFailedLoad implements Fix {
  @Override
  public boolean belongTogether(Analysis analysis, Finding first, Finding other) {
    return first.span().file().equals(other.span().file())
        && host(analysis, first).equals(host(analysis, other));
  }

  private static Site host(Analysis analysis, Finding finding) {
    Loading loading = new Loading(analysis, saves(analysis, List.of(finding)));
    return loading.host(loading.loads().get(0));
  }

  private static List<PlayerSave> saves(Analysis analysis, List<Finding> findings) {
    return analysis.playerSaves().stream()
        .filter(
            save ->
                analysis.afterFailedLoad(save) instanceof FailedLoad.Overwrite overwrite
                    && findings.stream()
                        .anyMatch(one -> one.span().equals(Excerpts.request(overwrite.load()))))
        .toList();
  }

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    List<PlayerSave> saves = saves(analysis, findings);
    Loading loading = new Loading(analysis, saves);
    boolean kicks =
        saves.stream()
            .anyMatch(
                save -> ((FailedLoad.Overwrite) analysis.afterFailedLoad(save)).kick() == null);
    return List.of(
        () -> EarlyReturn.patch(loading, kicks),
        () -> loading.withAttribute(Mark.Kind.LOADED, false, kicks),
        () -> loading.withAttribute(Mark.Kind.FAILED, false, kicks),
        () -> loading.withKeys(kicks),
        () -> loading.withAttribute(Mark.Kind.LOADED, true, kicks),
        () -> loading.withAttribute(Mark.Kind.FAILED, true, kicks));
  }
}
