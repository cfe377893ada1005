package dev.saveproof.runtime.drill;

import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.service.ReceiptHandlers;
import dev.saveproof.runtime.engine.store.Address;
import dev.saveproof.runtime.engine.store.Backend;
import dev.saveproof.runtime.engine.store.Network;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.engine.store.Version;
import dev.saveproof.runtime.explain.Sources;
import dev.saveproof.runtime.memory.Callees;
import dev.saveproof.runtime.memory.Memory;
import dev.saveproof.runtime.memory.Move;
import dev.saveproof.runtime.memory.Moves;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.scenario.Products;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Drill;
import dev.saveproof.runtime.verify.Passage;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Location;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Takes a player along a drill's route, and tells which requests belong to its target. */
final class Tour {
  /** Timers slower than this are not waited for. */
  static final double LONGEST_STAY = 16 * 60;

  static final double A_FEW_TRIES = 40;

  private static final User RIVAL = new User(99);
  private static final Set<String> LOADING = Words.vocabulary("load added join joined");

  final Stage stage;
  private final Drill drill;
  private final Findings findings;

  Tour(Drill drill, Findings findings) {
    this(drill, findings, findings.knowledge().setup().seed());
  }

  private Tour(Drill drill, Findings findings, long seed) {
    this.drill = drill;
    this.findings = findings;
    Knowledge knowledge =
        drill.route() == Drill.Route.FORCED ? forced(drill, findings) : findings.knowledge();
    this.stage =
        new Stage(
            drill.route() == Drill.Route.FIRST_VISIT
                ? Knowledge.none(knowledge.setup())
                : knowledge,
            drill.kind() == Drill.Kind.UNWRITTEN_BY_CALLBACKS
                ? List.of(Variant.NO_LEAVE_ON_CLOSE)
                : List.of(),
            seed);
    // A drill is about its requests, not about their data.
    stage.world().takeGapsForTables();
    stage.world().network().add((request, fate) -> stockLeaderboard(request));
  }

  /** The game with the code on the approach heading straight for the target. */
  private static Knowledge forced(Drill drill, Findings findings) {
    List<Passage> way = Stream.concat(drill.target().stream(), drill.approach().stream()).toList();
    Setup setup = findings.knowledge().setup();
    Place place = setup.place();
    for (SourceFile file : files(way)) {
      List<Integer> lines =
          way.stream().filter(passage -> passage.file().equals(file)).map(Passage::first).toList();
      place = place.altering(file, own -> own.aiming(lines));
    }
    return Knowledge.none(setup.in(place));
  }

  private static List<SourceFile> files(List<Passage> passages) {
    return passages.stream().map(Passage::file).distinct().toList();
  }

  /** What a game does for each entry of a leaderboard would not run on an empty one. */
  private void stockLeaderboard(Request request) {
    Address board = request.address();
    Backend backend = stage.world().backend();
    if (request.call() == Request.Call.LIST
        && board.isOrdered()
        && backend.keysOf(board).isEmpty()) {
      backend.write(board.withKey(RIVAL.idText()), 1.0, Version.Labels.NONE);
    }
  }

  /** The same tour on a fresh stage. */
  Tour again() {
    return new Tour(drill, findings);
  }

  /** The same with other random numbers. */
  Tour byOtherChance() {
    return new Tour(drill, findings, ~findings.knowledge().setup().seed());
  }

  /** Whether the target was forced to make a request, and Roblox would refuse its arguments. */
  boolean wasRefused() {
    return drill.route() == Drill.Route.FORCED && hasNoted(Journal.Topic.INVALID_REQUEST);
  }

  /** Whether something of a kind has happened with one of the target's lines on the stack. */
  boolean hasNoted(Journal.Topic topic) {
    return journal().entries().stream()
        .anyMatch(entry -> entry.topic() == topic && closeness(entry.stack()) > 0);
  }

  Findings findings() {
    return findings;
  }

  Journal journal() {
    return stage.world().journal();
  }

  /** How many of the target's passages have a line among these. */
  long closeness(Collection<Location> lines) {
    return drill.target().stream()
        .filter(passage -> lines.stream().anyMatch(line -> covers(passage, line)))
        .count();
  }

  private static boolean covers(Passage passage, Location line) {
    return passage.file().equals(line.program().file())
        && passage.first() <= line.line()
        && line.line() <= passage.last();
  }

  boolean isTarget(Request request) {
    return closeness(request.stack()) > 0;
  }

  List<Request> targetRequests() {
    return journal().requests().stream().filter(this::isTarget).toList();
  }

  /** Those of some requests whose stacks share the most with the target. */
  List<Request> closest(List<Request> requests) {
    long most = requests.stream().mapToLong(request -> closeness(request.stack())).max().orElse(0);
    return requests.stream().filter(request -> closeness(request.stack()) == most).toList();
  }

  /** Starts a server, with the modules and idle scripts that the route asks for. */
  Server open() {
    Server server = stage.open();
    if (drill.route().compareTo(Drill.Route.MODULES) >= 0) {
      List<SourceFile> approached = files(drill.approach());
      for (Script script : stage.world().place().game().scripts()) {
        if (!approached.contains(script.file())) {
          continue;
        }
        if (script.role() == Script.Role.DORMANT) {
          server.scripts().awaken(script);
          stage.settle();
        } else if (script.role() == Script.Role.MODULE && !server.scripts().wasRequired(script)) {
          server.scripts().adopt(script);
          stage.settle();
        }
      }
    }
    return server;
  }

  /** Starts a server, and fills it with players whose saves are loaded. */
  Server openWith(int players) {
    Server server = open();
    stage.fill(server, players);
    if (drill.route() == Drill.Route.CALLS) {
      Memory memory = new Memory(server);
      for (SourceFile file : files(drill.approach())) {
        Callees loaders = new Callees(memory, file, function -> loads(function, file));
        for (Instance player : server.players().all()) {
          loaders.callsFor(player).forEach(Runnable::run);
          stage.await(1);
        }
      }
      stage.settle();
    }
    return server;
  }

  private static boolean loads(Closure function, SourceFile file) {
    return function.parameterCount() > 0
        && (Words.hasAny(function.name(), LOADING)
            || Sources.text(file, function.location().line(), function.lastLine())
                .contains("GetAsync"));
  }

  void walk() {
    walk((request, fate) -> {});
  }

  /** Goes the whole route, with a fault on the target's requests. */
  void walk(Network.Fault fault) {
    walk(fault, A_FEW_TRIES);
  }

  /** The target's requests on a walk on which they all fail, and get some seconds to be retried. */
  List<Request> failures(double patience) {
    walk((request, fate) -> fate.fail(), patience);
    return targetRequests().stream()
        .filter(request -> request.end() == Request.End.FAILED)
        .toList();
  }

  private void walk(Network.Fault fault, double patience) {
    Network.Fault aimed =
        (request, fate) -> {
          if (isTarget(request)) {
            fault.affect(request, fate);
          }
        };
    // A route that is about what comes after joining lets the player join in peace.
    boolean disturbsJoin =
        EnumSet.of(
                Drill.Route.VISIT, Drill.Route.FIRST_VISIT, Drill.Route.MODULES, Drill.Route.FORCED)
            .contains(drill.route());
    if (disturbsJoin) {
      stage.world().network().add(aimed);
    }
    Server server = open();
    stage.arrive(server, User.FIRST);
    if (!disturbsJoin) {
      stage.world().network().add(aimed);
    }
    play(server);
    stage.await(targetRequests().isEmpty() ? Stage.LAST_MOMENT : patience);
    if (drill.route() != Drill.Route.LONG_STAY) {
      int before = targetRequests().size();
      stage.leave(server, User.FIRST);
      stage.drain();
      stage.await(targetRequests().size() == before ? 0 : patience);
    }
    stage.close(server, "DeveloperUpdate");
  }

  private void play(Server server) {
    stage.progress(server);
    switch (drill.route()) {
      case VISIT, FIRST_VISIT -> {}
      case LONG_STAY -> {
        int before = targetRequests().size();
        double end = stage.now() + LONGEST_STAY;
        while (stage.now() < end
            && targetRequests().size() == before
            && stage.world().runaway() == null) {
          stage.await(2 * CalmVisit.BETWEEN_STEPS);
          stage.progress(server);
        }
      }
      case REMOTES -> {
        // The first time round may only have set up what the second needs.
        fireRemotes(server);
        stage.settle();
        fireRemotes(server);
      }
      case MODULES -> {
        fireRemotes(server);
        buyProducts(server);
      }
      case PURCHASES -> buyProducts(server);
      case CALLS -> callApproach(server);
      case FORCED -> {
        buyProducts(server);
        callApproach(server);
      }
    }
  }

  private void fireRemotes(Server server) {
    Moves moves = new Moves(new Memory(server));
    for (Move move : moves.ofClients()) {
      Instance player = server.players().of(User.FIRST);
      if (player != null) {
        moves.makeAloud(move, player);
        stage.await(Stage.LAST_MOMENT);
        // A remote that takes the player for a cheat must not hide the others.
        if (!server.players().isHere(User.FIRST) && targetRequests().isEmpty()) {
          stage.drain();
          stage.arrive(server, User.FIRST);
        }
      }
    }
  }

  private void buyProducts(Server server) {
    if (!ReceiptHandlers.all(server).isEmpty()) {
      for (double id : Products.offered(stage, server)) {
        stage.world().receipts().purchase(server, User.FIRST, id, 0).withdraw();
        stage.await(1);
      }
    }
  }

  /** Starts as far out as will do, so that whatever the callers do about a failure counts. */
  private void callApproach(Server server) {
    int before = targetRequests().size();
    for (Passage passage : drill.approach()) {
      Instance player = server.players().of(User.FIRST);
      if (player == null) {
        return;
      }
      Callees callees =
          new Callees(
              new Memory(server),
              passage.file(),
              function -> function.hasCodeIn(passage.first(), passage.last()));
      for (Runnable call : callees.callsFor(player)) {
        call.run();
        stage.settle();
        // After a load that fails, the approach goes on to the write.
        if (targetRequests().size() > before
            && drill.kind() != Drill.Kind.WRITE_AFTER_FAILED_LOAD) {
          return;
        }
      }
    }
  }
}
