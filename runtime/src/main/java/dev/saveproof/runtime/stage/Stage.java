package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.service.Shutdown;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.memory.Memory;
import dev.saveproof.runtime.memory.Move;
import dev.saveproof.runtime.memory.Moves;
import dev.saveproof.runtime.save.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run: a world, and the means to let players come, play and go in it. */
public final class Stage {
  /** A planted save is this old, so any lock in it has had time to expire. */
  public static final double OPENS_AT = 2 * 3600;

  /** From a player's last progress to whatever ends their visit. */
  public static final double LAST_MOMENT = 0.2;

  private static final double SHORTEST_SETTLING = 10;
  private static final double UNTIL_GREETING = 3;
  private static final double QUIET_SECONDS = 12;
  private static final double LONGEST_WAIT = 150;
  private static final double BETWEEN_ARRIVALS = 0.5;

  private final Knowledge knowledge;
  private final World world;
  private final Ledger ledger;
  private final Map<Server, Guide.Loaded> guides = new HashMap<>();
  private final Map<Field, Object> extraMarks = new LinkedHashMap<>();
  private final Supplier<Stage> again;
  private boolean plantsEveryMark;
  private double faultsEndedAt = Double.POSITIVE_INFINITY;

  /** A stage on which these variants differ from the ones that the game was probed under. */
  public Stage(Knowledge knowledge, Collection<Variant> flips, long seed) {
    this.knowledge = knowledge;
    this.world =
        new World(knowledge.setup().place(), knowledge.setup().conditions().flipping(flips), seed);
    this.ledger = new Ledger(world, knowledge.mayLock());
    this.again = () -> new Stage(knowledge, flips, seed);
    world.runFor(knowledge.learned().keys().isEmpty() ? 0 : OPENS_AT);
  }

  public Stage(Knowledge knowledge) {
    this(knowledge, List.of(), knowledge.setup().seed());
  }

  /** A fresh stage on which the same steps have the same outcome. */
  public Stage again() {
    return again.get();
  }

  /** When the run proper ended, and only the audit's visits were left. */
  public double faultsEndedAt() {
    return faultsEndedAt;
  }

  void endFaults() {
    faultsEndedAt = Math.min(faultsEndedAt, now());
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  public World world() {
    return world;
  }

  public Ledger ledger() {
    return ledger;
  }

  public double now() {
    return world.clock().now();
  }

  public void await(double seconds) {
    world.runFor(seconds);
  }

  /** Plants the flags too that progress would otherwise earn. Call before anyone joins. */
  public void plantEveryMark() {
    plantsEveryMark = true;
  }

  /** Plants a value besides the marks. Call before anyone joins. */
  public void plant(Field field, Object value) {
    extraMarks.put(field, value);
  }

  /** Starts a server, and waits until it is ready for players. */
  public Server open() {
    Server server = world.startServer();
    knowledge.setup().orphans().forEach(server.scripts()::adopt);
    if (!world.varies(Variant.JOIN_DURING_STARTUP)) {
      await(knowledge.setup().startupSeconds());
    }
    Guide guide = knowledge.setup().guide();
    if (guide != null) {
      guides.put(server, guide.load(server));
    }
    return server;
  }

  /** The progress file as a server has loaded it, if there is one. */
  public Guide.@Nullable Loaded guideOn(Server server) {
    return guides.get(server);
  }

  /** A user joins. Their marked saves are planted just before their first visit. */
  public void join(Server server, User user) {
    if (!ledger.knows(user)) {
      plantSaves(user);
    }
    ledger.beginVisit(user);
    Instance player = server.players().join(user);
    server.after(UNTIL_GREETING, () -> greet(player));
  }

  private void plantSaves(User user) {
    Predicate<Witness> isPlanted =
        witness -> plantsEveryMark || witness.isCounter() || !knowledge.canProgress(witness);
    Map<Field, Object> marks = new LinkedHashMap<>();
    knowledge.witnesses().stream()
        .filter(isPlanted)
        .forEach(witness -> marks.put(witness.field(), witness.mark()));
    marks.putAll(extraMarks);
    knowledge.learned().with(marks).plant(world.backend(), user);
    ledger.open(user, knowledge.witnesses(), isPlanted);
  }

  private void greet(Instance player) {
    Server server = player.server();
    if (player.parent() == null) {
      return;
    }
    if (!knowledge.setup().greetings().isEmpty()) {
      Moves moves = new Moves(new Memory(server));
      knowledge.setup().greetings().forEach(move -> moves.make(move, player, null));
    }
    if (guides.containsKey(server)) {
      guides.get(server).join(player);
    }
  }

  /** A user joins, and stays until the game has had time to load their saves. */
  public void arrive(Server server, User user) {
    join(server, user);
    settle();
  }

  /** The first {@code count} users arrive, one after another, and get time to load. */
  public void fill(Server server, int count) {
    fill(server, 1, count);
  }

  /** The same for the users from some number on. */
  public void fill(Server server, int first, int count) {
    for (int number = first; number < first + count; number++) {
      join(server, new User(number));
      await(BETWEEN_ARRIVALS);
    }
    settle();
    awaitQuiet(request -> request.user() != null && request.wasQueued() && request.call().reads());
  }

  public void settle() {
    await(Math.max(SHORTEST_SETTLING, knowledge.loadSeconds() + 5));
  }

  /** Waits out retries and locks, and tells whether the user is here with their save loaded. */
  public boolean awaitLoad(Server server, User user) {
    double deadline = now() + LONGEST_WAIT;
    boolean canSee = knowledge.levers().stream().anyMatch(lever -> !lever.grips().isEmpty());
    while (server.players().of(user) != null && world.runaway() == null) {
      boolean isQuiet = isQuiet(request -> user.equals(request.user()) && !request.wasApplied());
      if ((isQuiet || now() >= deadline)
          && (!canSee || holdings(server).hasLoaded(user, knowledge.levers()))) {
        return true;
      } else if (now() >= deadline) {
        return false;
      }
      await(QUIET_SECONDS);
    }
    return false;
  }

  private boolean isQuiet(Predicate<Request> matters) {
    List<Request> requests = world.journal().requests();
    for (int i = requests.size() - 1;
        i >= 0 && requests.get(i).begunAt() > now() - LONGEST_WAIT;
        i--) {
      Request request = requests.get(i);
      if (matters.test(request)
          && (request.end() == null || request.endedAt() > now() - QUIET_SECONDS)) {
        return false;
      }
    }
    return true;
  }

  public Holdings holdings(Server server) {
    return new Holdings(server, knowledge.levers());
  }

  /** Everyone on a server makes a step of progress. Tells whether anyone could. */
  public boolean progress(Server server) {
    return progress(server, holdings(server), false);
  }

  /**
   * The same, but owed only if the server has taken the save or goes on to change it: its load may
   * have failed, or met a lock.
   */
  public boolean progressIfAccepted(Server server) {
    return progress(server, holdings(server), true);
  }

  /** Progress in only such memory as a server has gained since an earlier moment. */
  public boolean progressInNewMemory(Server server, Holdings earlier) {
    Holdings holdings = holdings(server);
    holdings.forget(earlier);
    return progress(server, holdings, false);
  }

  private boolean progress(Server server, Holdings holdings, boolean isProvisional) {
    List<Instance> players = server.isStopped() ? List.of() : server.players().all();
    Set<User> progressed =
        new Progress(server, knowledge.levers(), ledger, holdings).make(players, isProvisional);
    for (User user : followGuide(server, players)) {
      Instance player =
          players.stream()
              .filter(each -> each.state(User.class).equals(user))
              .findFirst()
              .orElseThrow();
      knowledge
          .levers()
          .forEach(
              lever ->
                  lever
                      .guided()
                      .forEach(
                          (witness, gain) ->
                              ledger.bookGain(player, witness, gain, isProvisional)));
      progressed.add(user);
    }
    progressed.forEach(
        user ->
            world
                .journal()
                .note(server, Journal.Topic.PROGRESS, user, "the player makes progress"));
    return !progressed.isEmpty();
  }

  private List<User> followGuide(Server server, List<Instance> players) {
    Guide.Loaded guide = guides.get(server);
    return guide != null && guide.makesProgress() ? guide.progress(players) : List.of();
  }

  /** Everyone on a server plays a little, once a second. Nothing is owed for it. */
  public void fidget(Server server, int seconds) {
    fidget(server, seconds, false);
  }

  /** As {@link #fidget}, in whichever way makes the game save most. */
  public void grind(Server server, int seconds) {
    fidget(server, seconds, true);
  }

  private void fidget(Server server, int seconds, boolean isEager) {
    Progress progress = new Progress(server, knowledge.levers(), ledger, holdings(server));
    for (int second = 0; second < seconds && server.isOpen(); second++) {
      List<Instance> players = server.players().all();
      for (Instance player : players) {
        progress.fidget(player, second, isEager);
        followGuide(server, List.of(player));
        await(1.0 / players.size());
      }
    }
  }

  /**
   * Fires each remote once. Tells whether the user stayed here, and without their save, all along.
   */
  public boolean fireRemotesUntilLoaded(Server server, User user) {
    Instance player = server.players().of(user);
    Holdings holdings = holdings(server);
    if (player == null || holdings.hasLoaded(user, knowledge.levers())) {
      return false;
    }
    for (Move move : holdings.moves().ofClients()) {
      holdings.moves().make(move, player, null);
      await(LAST_MOMENT);
    }
    return server.players().isHere(user) && !holdings(server).hasLoaded(user, knowledge.levers());
  }

  public void leave(Server server, User user) {
    server.players().leave(user);
  }

  /** Waits until the requests for players, and their retries, are over. */
  public void drain() {
    await(QUIET_SECONDS);
    awaitQuiet(request -> request.user() != null);
  }

  private void awaitQuiet(Predicate<Request> matters) {
    double deadline = now() + LONGEST_WAIT / 2 - QUIET_SECONDS;
    while (now() < deadline && world.runaway() == null && !isQuiet(matters)) {
      await(QUIET_SECONDS);
    }
  }

  /** Closes a server for a reason that is an item of {@code Enum.CloseReason}. */
  public void close(Server server, String reason) {
    server.shutdown().begin(reason);
    world.runUntil(server::isStopped, Shutdown.DEADLINE_SECONDS + 1);
  }

  /** A server dies, and is let off its last few minutes of unsaved progress. */
  public void crash(Server server) {
    server.crash();
    ledger.forgive(server, now() - Ledger.CRASH_WINDOW_SECONDS);
  }

  /** Ends every fault, lets everyone leave in peace, and closes every server. */
  public void finish() {
    world.network().recover();
    List<Server> servers = world.liveServers();
    servers.forEach(
        server ->
            server.players().all().forEach(player -> leave(server, player.state(User.class))));
    drain();
    servers.forEach(server -> close(server, "ServerEmpty"));
    await(LAST_MOMENT);
  }
}
