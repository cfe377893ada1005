package dev.saveproof.runtime.stage;

import dev.saveproof.game.Script;
import dev.saveproof.runtime.engine.Conditions;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.memory.Move;
import dev.saveproof.runtime.verify.Blocker;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How to get a game going.
 *
 * @param startupSeconds how long a server runs before anyone joins
 * @param greetings the remotes that a client must fire before the game loads its save
 * @param orphans the modules to start, because no script on disk does
 * @param guide the user's file that says how to make progress
 * @param obstacle the first of the errors that scripts get past, because they would not save
 *     otherwise
 */
public record Setup(
    Place place,
    Conditions conditions,
    long seed,
    double startupSeconds,
    List<Move> greetings,
    List<Script> orphans,
    @Nullable Guide guide,
    @Nullable Blocker obstacle) {
  public Setup {
    greetings = List.copyOf(greetings);
    orphans = List.copyOf(orphans);
  }

  /** Under no assumptions. */
  public static Setup plain(Place place, long seed, double startupSeconds, @Nullable Guide guide) {
    return new Setup(
        place, Conditions.DEFAULT, seed, startupSeconds, List.of(), List.of(), guide, null);
  }

  public Setup under(Conditions other) {
    return new Setup(place, other, seed, startupSeconds, greetings, orphans, guide, obstacle);
  }

  public Setup in(Place other) {
    return new Setup(other, conditions, seed, startupSeconds, greetings, orphans, guide, obstacle);
  }

  public Setup startingIn(double seconds) {
    return new Setup(place, conditions, seed, seconds, greetings, orphans, guide, obstacle);
  }

  public Setup greeting(List<Move> moves) {
    return new Setup(place, conditions, seed, startupSeconds, moves, orphans, guide, obstacle);
  }

  public Setup starting(List<Script> modules) {
    return new Setup(place, conditions, seed, startupSeconds, greetings, modules, guide, obstacle);
  }

  public Setup passing(Blocker error) {
    return new Setup(
        place,
        conditions,
        seed,
        startupSeconds,
        greetings,
        orphans,
        guide,
        Objects.requireNonNullElse(obstacle, error));
  }
}
