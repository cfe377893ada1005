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
import java.util.List;

/** Finds the remotes that make a game load a save, where joining alone does not. */
final class Greetings {

  private static final int MAX_KEPT = 2;

  private Greetings() {}

  static Setup discover(Setup setup) {
    Stage stage = new Stage(Knowledge.none(setup));
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    Moves moves = new Moves(new Memory(server));
    List<Move> greetings = new ArrayList<>();
    for (Move move : moves.ofClients()) {
      Instance player = server.players().of(User.FIRST);
      if (player == null || greetings.size() == MAX_KEPT) {
        break;
      }
      long before = keysRead(stage);
      moves.make(move, player, null);
      stage.await(1);
      if (keysRead(stage) > before) {
        greetings.add(move);
      }
    }
    return setup.greeting(greetings);
  }

  private static long keysRead(Stage stage) {
    return stage.world().journal().requestsFor(User.FIRST).stream()
        .filter(request -> request.call().reads())
        .map(Request::address)
        .distinct()
        .count();
  }
}
