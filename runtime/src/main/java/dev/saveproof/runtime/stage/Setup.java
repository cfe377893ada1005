package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.engine.Conditions;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.memory.Move;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to get a game going.
 *
 * @param startupSeconds how long a server runs before anyone joins
 * @param greetings the remotes that a client must fire before the game loads its save
 * @param guide the user's file that says how to make progress
 */
public record Setup(
    Place place,
    Conditions conditions,
    long seed,
    double startupSeconds,
    List<Move> greetings,
    @Nullable Guide guide) {
  public Setup {
    greetings = List.copyOf(greetings);
  }

  public Setup under(Conditions other) {
    return new Setup(place, other, seed, startupSeconds, greetings, guide);
  }

  public Setup startingIn(double seconds) {
    return new Setup(place, conditions, seed, seconds, greetings, guide);
  }

  public Setup greeting(List<Move> moves) {
    return new Setup(place, conditions, seed, startupSeconds, moves, guide);
  }
}
