package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Stage;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One visit of a random mix.
 *
 * @param server which of two servers; one that has stopped is replaced
 * @param extra what else happens shortly before the departure
 * @param hurries whether the next visit begins at once
 */
record Visit(
    int server, Arrival arrival, Stay stay, Departure departure, boolean hurries, Extra extra) {
  private static final int CROWD = 12;
  private static final double UNANSWERED_SECONDS = 30;

  /** The first of each kind is the calm one. */
  enum Arrival {
    CALM,
    OUTAGE,
    BLIP,
    IMPATIENT
  }

  enum Stay {
    SHORT,
    LONG
  }

  enum Departure {
    CALM,
    SLOW,
    FAILS,
    APPLIED,
    /** Like APPLIED, and the failure takes longer to come than the next visit does. */
    UNANSWERED,
    EMPTIES,
    SHUTDOWN,
    CRASH
  }

  enum Extra {
    NONE,
    PURCHASE,
    /** A purchase whose first grant fails to register. */
    REDELIVERY,
    /** Other players join, and stay. */
    CROWD;

    boolean buys() {
      return this == PURCHASE || this == REDELIVERY;
    }
  }

  Visit with(Extra other) {
    return new Visit(server, arrival, stay, departure, hurries, other);
  }

  static Visit random(SplittableRandom random) {
    return new Visit(
        random.nextInt(2),
        random.nextBoolean() ? Arrival.CALM : pick(random, Arrival.values()),
        random.nextInt(4) == 0 ? Stay.LONG : Stay.SHORT,
        pick(
            random,
            Stream.of(Departure.values())
                .filter(each -> each != Departure.UNANSWERED)
                .toArray(Departure[]::new)),
        random.nextBoolean(),
        Extra.NONE);
  }

  static <T> T pick(SplittableRandom random, T[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** As in {@code a-outage-short-slow-hurry}. */
  String id() {
    return String.join(
            "-",
            server == 0 ? "a" : "b",
            arrival.name(),
            stay.name(),
            departure.name(),
            (hurries ? "hurry" : "rest") + (extra == Extra.NONE ? "" : "-" + extra.name()))
        .toLowerCase(Locale.ROOT);
  }

  /** Throws {@link IllegalArgumentException} for anything that {@link #id} does not give. */
  static Visit parse(String id) {
    String[] parts = id.toUpperCase(Locale.ROOT).split("-", -1);
    if (parts.length != 5 && parts.length != 6) {
      throw new IllegalArgumentException(id);
    }
    return new Visit(
        parts[0].equals("A") ? 0 : 1,
        Arrival.valueOf(parts[1]),
        Stay.valueOf(parts[2]),
        Departure.valueOf(parts[3]),
        parts[4].equals("HURRY"),
        parts.length == 5 ? Extra.NONE : Extra.valueOf(parts[5]));
  }

  /** The visits that differ from this one by one trouble less. */
  List<Visit> calmer() {
    return Stream.of(
            with(Extra.NONE),
            new Visit(server, Arrival.CALM, stay, departure, hurries, extra),
            new Visit(server, arrival, stay, Departure.CALM, hurries, extra),
            new Visit(server, arrival, Stay.SHORT, departure, hurries, extra),
            new Visit(server, arrival, stay, departure, false, extra))
        .filter(other -> !other.equals(this))
        .toList();
  }

  /** Plays it as the mix's visit with this number, and tells whether anything was at stake. */
  boolean play(Stage stage, Server on, int number, Stake stake) {
    if (arrival == Arrival.IMPATIENT) {
      SlowLoadLeave.leaveWhileLoading(stage, on, request -> true);
      return false;
    }
    Outage outage =
        new Outage(
            stage,
            on,
            request -> true,
            arrival == Arrival.CALM ? 0 : arrival == Arrival.BLIP ? 1 : Integer.MAX_VALUE);
    stage.join(on, User.FIRST);
    boolean isUndisturbed = !outage.outlastRetries(stage) && number == 0;
    stage.awaitLoad(on, User.FIRST);
    stage.world().network().recover();
    if (extra == Extra.CROWD) {
      stage.fill(on, 2 + number * CROWD, CROWD);
    }
    stage.fidget(on, 1);
    for (int step = 0; stay == Stay.LONG && step < Trial.Length.MEDIUM.steps() - 1; step++) {
      stake.meanwhile(on);
      stage.await(CalmVisit.BETWEEN_STEPS);
    }
    armDeparture(stage, on);
    boolean hasProgress = stake.atLast(on, extra, isUndisturbed);
    stage.await(Stage.LAST_MOMENT);
    depart(stage, on);
    return hasProgress;
  }

  private void armDeparture(Stage stage, Server on) {
    Predicate<Request> writes = request -> request.server() == on && request.call().writes();
    switch (departure) {
      case SLOW -> Faults.slowWrites(stage, on);
      case FAILS -> Faults.next(stage, writes, Fate::fail);
      case APPLIED -> Faults.next(stage, writes, Fate::failAfterActing);
      case UNANSWERED ->
          Faults.next(
              stage,
              writes,
              fate -> {
                fate.failAfterActing();
                fate.answerAfter(UNANSWERED_SECONDS);
              });
      case EMPTIES, SHUTDOWN ->
          stage.world().network().setLatency(FullShutdown.SLOW_REQUEST_SECONDS);
      case CALM, CRASH -> {}
    }
  }

  private void depart(Stage stage, Server on) {
    switch (departure) {
      case CRASH -> stage.crash(on);
      case SHUTDOWN -> on.shutdown().begin("DeveloperUpdate");
      case EMPTIES -> {
        on.players().all().forEach(player -> stage.leave(on, player.state(User.class)));
        on.shutdown().begin("ServerEmpty");
      }
      case CALM, SLOW, FAILS, APPLIED, UNANSWERED -> stage.leave(on, User.FIRST);
    }
  }
}
