package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.function.Supplier;

/** Mends {@code default-on-failed-load}: the player is kicked, and nothing of theirs is saved. */
public final class CutOffFailedLoad implements Fix {
  @Override
  public boolean belongTogether(Analysis analysis, Finding first, Finding other) {
    return Loading.haveOneHost(analysis, first, other);
  }

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    List<PlayerSave> saves = Loading.reportedSaves(analysis, findings, analysis::afterFailedLoad);
    Loading loading = new Loading(analysis, saves);
    boolean kicks = needsKick(analysis, saves);
    MarkedLoad marked = new MarkedLoad(analysis, loading, loading.firstWrites(), kicks);
    MarkedLoad silent = new MarkedLoad(analysis, loading, loading.writes(), false);
    return List.of(
        () -> keepRetriedResult(loading),
        () -> EarlyReturn.patch(loading, kicks),
        () -> new AttributeMark(marked).patch(Mark.Kind.LOADED, false),
        () -> new AttributeMark(marked).patch(Mark.Kind.FAILED, false),
        () -> new FieldMark(marked).patch(),
        () -> new KeyMark(new MarkedLoad(analysis, loading, loading.writes(), kicks)).patch(),
        () -> new AttributeMark(marked).patch(Mark.Kind.LOADED, true),
        () -> new AttributeMark(marked).patch(Mark.Kind.FAILED, true),
        // Another save's kick can come while this load is still under way.
        () -> new AttributeMark(marked).patch(Mark.Kind.PENDING, false),
        () -> playingOn(kicks, () -> new KeyMark(silent).patch()),
        () -> playingOn(kicks, () -> new AttributeMark(silent).patch(Mark.Kind.FAILED, true)));
  }

  /** The last resort, where there is no player to kick, or a kick would cut another load short. */
  private static Patch playingOn(boolean needsKick, Supplier<Patch> way) {
    Patch patch = way.get();
    return needsKick
        ? new Patch(patch.summary() + ", while the player plays on unsaved", patch.edits())
        : patch;
  }

  /** Whether a failed load leaves the player in the game, with defaults that get saved. */
  static boolean needsKick(Analysis analysis, List<PlayerSave> saves) {
    return saves.stream()
        .anyMatch(
            save ->
                analysis.afterFailedLoad(save) instanceof FailedLoad.Overwrite overwrite
                    && overwrite.kick() == null);
  }

  /** For a load that calls itself until it works, and then throws away what it has read. */
  private static Patch keepRetriedResult(Loading loading) {
    Attempt attempt = loading.attemptsWithPlayer().get(0);
    Tree tree = attempt.tree();
    Expr retry = attempt.recursion();
    if (retry != null
        && tree.parent(retry) instanceof Stat.CallStatement call
        && tree.after(call).isEmpty()
        && !Exits.firstResults(tree, tree.function(call)).isEmpty()) {
      Draft draft = new Draft();
      draft.in(attempt.stop().site()).insert(call.start(), "return ");
      return draft.patch("return what the retried load reads");
    }
    throw new NoSafeEdit("the load does not retry by calling itself");
  }
}
