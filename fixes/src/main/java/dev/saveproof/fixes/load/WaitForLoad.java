package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Fix;
import java.util.List;
import java.util.function.Supplier;

/** Mends {@code save-before-load}: nothing is saved for a player whose load has not returned. */
public final class WaitForLoad implements Fix {
  @Override
  public boolean belongTogether(Analysis analysis, Finding first, Finding other) {
    return Loading.haveOneHost(analysis, first, other);
  }

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    List<PlayerSave> saves =
        Loading.reportedSaves(analysis, findings, analysis.saves()::afterEarlyLeave);
    Loading loading = new Loading(analysis, saves);
    // The mark also stops the saves after a failed load, and then the player has to be told.
    boolean kicks = CutOffFailedLoad.needsKick(analysis, saves);
    MarkedLoad marked = new MarkedLoad(analysis, loading, loading.firstWrites(), kicks);
    return List.of(
        () -> new AttributeMark(marked).patch(Mark.Kind.LOADED, false),
        () -> new AttributeMark(marked).patch(Mark.Kind.PENDING, false),
        () -> new AttributeMark(marked).patch(Mark.Kind.LOADED, true),
        () -> new AttributeMark(marked).patch(Mark.Kind.PENDING, true));
  }
}
