package dev.saveproof.core.verify;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.core.check.GameCheck;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Workers;
import dev.saveproof.game.Game;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.Verification;
import dev.saveproof.runtime.verify.Verifier;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts one place through both engines. */
public final class GameVerifier {
  private final Game game;
  private final GameCheck check;
  private List<KnownSave> knownSaves = List.of();
  private @Nullable Verification verification;

  private GameVerifier(Game game) {
    this.game = game;
    this.check = new GameCheck(game, Causes.rules());
  }

  /** Verifies the places that were asked for, one after another, since each uses every core. */
  public static VerifyResult verify(
      Workspace workspace, VerifyRequest request, ProgressListener listener) {
    List<Game> games = select(workspace, request.place());
    List<PlaceReport> places = new ArrayList<>();
    for (Game game : games) {
      String prefix = games.size() > 1 ? game.name() + ": " : "";
      ProgressListener named =
          (activity, done, total) -> listener.progressed(prefix + activity, done, total);
      places.add(new GameVerifier(game).run(request.options(), named));
    }
    return new VerifyResult(
        workspace.folder(), request, Places.merge(places), List.copyOf(places), workspace.unread());
  }

  private static List<Game> select(Workspace workspace, @Nullable String place) {
    List<Game> inScope =
        workspace.games().stream()
            .filter(game -> game.scripts().stream().anyMatch(s -> workspace.covers(s.file())))
            .toList();
    if (inScope.isEmpty()) {
      throw new SaveproofException(
          "nothing to simulate in "
              + workspace.scope()
              + (workspace.files().stream().anyMatch(workspace::covers)
                  ? ": saveproof.toml excludes every script"
                  : ": it has no scripts"));
    }
    if (place == null) {
      // Stale copies are simulated only when the path holds nothing else.
      List<Game> live = inScope.stream().filter(game -> !game.isLeftover()).toList();
      return live.isEmpty() ? inScope : live;
    }
    List<Game> named = inScope.stream().filter(game -> game.name().equals(place)).toList();
    if (named.isEmpty()) {
      List<String> names = inScope.stream().map(Game::name).toList();
      throw new SaveproofException(
          "no place named `" + place + "`; the places are: " + String.join(", ", names));
    }
    return named;
  }

  private PlaceReport run(VerifyOptions options, ProgressListener listener) {
    List<Runnable> tasks = List.of(() -> simulate(options, listener), this::analyse);
    Workers.runAll("verifying " + game.name(), tasks);
    return new CrossCheck(
            game, Objects.requireNonNull(verification), knownSaves, check.diagnostics())
        .report();
  }

  private void simulate(VerifyOptions options, ProgressListener listener) {
    try {
      verification = Verifier.verify(game, options, listener);
    } catch (IllegalArgumentException badUsage) {
      throw new SaveproofException(String.valueOf(badUsage.getMessage()), badUsage);
    }
  }

  private void analyse() {
    Analysis analysis = new Analysis(game);
    knownSaves = KnownSave.in(analysis);
    check.runOn(analysis);
  }
}
