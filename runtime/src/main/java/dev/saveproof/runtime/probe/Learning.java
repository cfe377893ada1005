package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.memory.DirtyFlags;
import dev.saveproof.runtime.memory.Memory;
import dev.saveproof.runtime.memory.Move;
import dev.saveproof.runtime.memory.Moves;
import dev.saveproof.runtime.memory.Spot;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.save.Snapshot;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.stage.Stage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The first step: a new player joins, plays and leaves, and shows what a save looks like. */
final class Learning {
  private static final int MAX_MOVES = 200;
  private static final double LARGEST_NUDGED = 1e6;

  /**
   * A new player's saves.
   *
   * @param earned the texts that a save held after play, where those differ from a new player's
   */
  record Result(Snapshot snapshot, Map<Field, Object> earned) {}

  private final Setup setup;
  private final Evidence evidence;

  Learning(Setup setup, Evidence evidence) {
    this.setup = setup;
    this.evidence = evidence;
  }

  Result run() {
    Stage plain = visit(Stage::progress);
    evidence.observe(plain);
    Snapshot snapshot = Snapshot.of(plain.world().backend());
    Map<Field, Object> earned = new LinkedHashMap<>();
    // Many games write nothing until something has changed, or until a timer fires.
    List<BiConsumer<Stage, Server>> ways =
        List.of(
            Learning::nudge,
            (stage, server) -> {
              nudge(stage, server);
              makeEveryMove(stage, server);
              stage.await(CalmVisit.UNTIL_AUTOSAVE);
            },
            (stage, server) -> {
              nudge(stage, server);
              stage.close(server, "DeveloperUpdate");
            });
    for (BiConsumer<Stage, Server> way : ways) {
      Snapshot known = snapshot;
      Predicate<SaveKey> isWanted =
          key -> evidence.wasRead(key) && Marks.candidates(key, known.valueOf(key)).isEmpty();
      if (evidence.runaway() != null
          || !earned.isEmpty()
          || evidence.sites().keySet().stream().noneMatch(isWanted)) {
        break;
      }
      Set<SaveKey> wanted =
          evidence.sites().keySet().stream().filter(isWanted).collect(Collectors.toSet());
      Stage stage = visit(way);
      evidence.observeRequests(stage);
      Snapshot played = Snapshot.of(stage.world().backend());
      snapshot =
          known.taking(
              played,
              key ->
                  wanted.contains(key)
                      ? !Marks.candidates(key, played.valueOf(key)).isEmpty()
                          || known.valueOf(key) == null
                      : key.isSeries() && known.valueOf(key) == null);
      played.keys().stream()
          .filter(wanted::contains)
          .forEach(key -> addChangedTexts(key, known, played, earned));
    }
    return new Result(snapshot, earned);
  }

  private static void addChangedTexts(
      SaveKey key, Snapshot before, Snapshot after, Map<Field, Object> earned) {
    Leaves.of(key, after.valueOf(key))
        .forEach(
            (field, value) -> {
              if (value instanceof String
                  && before.valueOf(field) instanceof String old
                  && !old.equals(value)
                  && Marks.mayMark(field)) {
                earned.put(field, value);
              }
            });
  }

  private Stage visit(BiConsumer<Stage, Server> play) {
    // Another seed gives these servers other JobIds than the ones that later read their saves.
    Stage stage = new Stage(Knowledge.none(setup), List.of(), ~setup.seed());
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    play.accept(stage, server);
    stage.await(Stage.LAST_MOMENT);
    stage.finish();
    return stage;
  }

  /** Adds 1 to the player's numbers, and turns on their BoolValues, not knowing which are saved. */
  private static void nudge(Stage stage, Server server) {
    Instance player = server.players().of(User.FIRST);
    if (player == null) {
      return;
    }
    Memory memory = new Memory(server);
    DirtyFlags flags = new DirtyFlags(memory);
    for (Spot spot : memory.spots(Marks::mayMark)) {
      if (spot.owner() != null && spot.signature().kind() != Spot.Kind.VARIABLE) {
        boolean isCount = spot.number() >= 0 && spot.number() < LARGEST_NUDGED;
        if (isCount || (spot.isInInstance() && Boolean.FALSE.equals(spot.get()))) {
          flags.raise(spot, player);
          server.perform(() -> spot.set(isCount ? (Object) (spot.number() + 1) : true));
        }
      }
    }
  }

  private static void makeEveryMove(Stage stage, Server server) {
    Moves moves = new Moves(new Memory(server));
    for (Move move : moves.all().stream().limit(MAX_MOVES).toList()) {
      Instance player = server.players().of(User.FIRST);
      if (player != null) {
        moves.make(move, player, null);
        stage.await(Stage.LAST_MOMENT);
      }
    }
  }
}
