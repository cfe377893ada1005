package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Plan;
import java.util.Map;

/** A walk in which one of a library's loads has a given outcome. What comes of it is marked. */
abstract class LoadPlan extends Plan {
  static final long OUTCOME = Marks.spare(0);

  final DataLibrary library;
  final Site load;
  private final boolean succeeds;
  boolean hasLoaded;

  LoadPlan(DataLibrary library, Site load, boolean succeeds) {
    this.library = library;
    this.load = load;
    this.succeeds = succeeds;
  }

  @Override
  public boolean interleaves() {
    return false;
  }

  @Override
  public boolean glances() {
    return true;
  }

  @Override
  public boolean setsUp() {
    return true;
  }

  @Override
  public Values onResults(Call call, Values results) {
    if (!call.site().equals(load)) {
      return call.target().hasMark(OUTCOME) && call.target().has(Obj.class)
          ? results.marked(OUTCOME)
          : results;
    }
    hasLoaded = true;
    if (!succeeds) {
      walker().noteFailure();
    }
    Value some = Value.SOME.marked(OUTCOME);
    Value outcome =
        switch (library.failure()) {
          case NIL -> succeeds ? some : Value.NIL;
          case REJECTION -> walker().newPromise(load, succeeds, Values.of(some));
          case RESULT ->
              walker()
                  .newTable(
                      load,
                      Map.of("success", Value.of(succeeds), succeeds ? "data" : "reason", some));
          case HANDLED -> some;
        };
    return Values.of(outcome.marked(OUTCOME));
  }

  /** Whether a call takes the player off this server. */
  static boolean dismisses(Call call) {
    return call.name().equals("Kick") || call.name().startsWith("Teleport");
  }
}
