package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.grammar.tree.Expr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The load succeeds, for a player who may have left meanwhile. */
final class OpeningPlan extends LoadPlan {
  /** The lasting places where the join puts the session or its data. */
  final Map<Location, Site> homes = new LinkedHashMap<>();

  boolean isForPlayer;
  boolean canBeCancelled;
  boolean isEnded;

  OpeningPlan(DataLibrary library, Site load) {
    super(library, load, true);
  }

  @Override
  public void onCall(Call call) {
    if (call.site().equals(load)) {
      isForPlayer |=
          Marks.has(call.arguments().marks() | call.target().marks(), Marks.USER)
              || Patterns.namesPlayer(call.arguments().first().pattern());
      // ProfileStore asks this function after the load too, and then ends the session itself.
      canBeCancelled |=
          library == DataLibrary.PROFILE_STORE
              && walker().index(call.arguments().get(1), Value.of("Cancel")).canBeTruthy();
    }
    isEnded |= hasLoaded && library.ends().contains(methodOf(call));
  }

  private static String methodOf(Call call) {
    return call.site().node() instanceof Expr.Call plain
            && plain.callee() instanceof Expr.Field field
        ? field.name()
        : call.name();
  }

  /** DocumentService's session is the document that is opened, and not what opening returns. */
  @Override
  public Values onResults(Call call, Values results) {
    return library == DataLibrary.DOCUMENT_SERVICE
            && List.of("GetDocument", "GetCache").contains(methodOf(call))
        ? results.marked(OUTCOME)
        : super.onResults(call, results);
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (hasLoaded && isLasting && Marks.has(walker().deepMarks(value), OUTCOME)) {
      homes.putIfAbsent(location, site);
    }
  }
}
