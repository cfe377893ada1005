package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.memory.Memory;
import dev.saveproof.runtime.memory.Move;
import dev.saveproof.runtime.memory.Moves;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.stage.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the remotes that make a game load a save, where joining alone does not. */
final class Greetings {

  private static final int MAX_KEPT = 2;
  private static final int MAX_VISITS = 6;

  private Greetings() {}

  static Setup discover(Setup setup) {
    List<Move> greetings = new ArrayList<>(setup.greetings());
    Set<Move> tried = new HashSet<>();
    int visits = 1;
    while (isKickedTrying(setup, tried, greetings) && visits < MAX_VISITS) {
      visits++;
    }
    return setup.greeting(greetings);
  }

  /** Fires the remotes not yet tried, until one of them takes the player for a cheat. */
  private static boolean isKickedTrying(Setup setup, Set<Move> tried, List<Move> greetings) {
    Stage stage = new Stage(Knowledge.none(setup.greeting(greetings)));
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    Moves moves = new Moves(new Memory(server));
    for (Move move : moves.ofClients()) {
      Instance player = server.players().of(User.FIRST);
      if (player == null || greetings.size() == MAX_KEPT) {
        break;
      } else if (tried.add(move)) {
        long before = keysRead(stage);
        moves.make(move, player, null);
        stage.await(1);
        if (!server.players().isHere(User.FIRST)) {
          return true;
        } else if (keysRead(stage) > before) {
          greetings.add(move);
        }
      }
    }
    return false;
  }

  private static long keysRead(Stage stage) {
    return stage.world().journal().requestsFor(User.FIRST).stream()
        .filter(request -> request.call().reads())
        .map(Request::address)
        .distinct()
        .count();
  }
}
