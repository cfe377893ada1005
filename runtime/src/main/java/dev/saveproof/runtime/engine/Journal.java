package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.vm.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Everything of note that has happened in a world, oldest first. */
public final class Journal {
  /** A script that fails on every frame says nothing new after this many times. */
  private static final int MAX_REPEATS = 200;

  /** What an entry is about. */
  public enum Topic {
    SERVER,
    PLAYER,
    PROGRESS,
    RECEIPT,
    /** An error ended a thread. */
    ERROR,
    /** The same, in a turn that had met something which only the place file holds. */
    GAP_ERROR,
    MISSING_MODULE,
    UNCAUGHT_REQUEST_ERROR,
    YIELD_IN_TRANSFORM,
    INVALID_REQUEST
  }

  /**
   * Something other than a request. Its text is a Luau string, and its stack is innermost first.
   */
  public record Entry(
      double time,
      String server,
      Topic topic,
      @Nullable User user,
      String text,
      List<Location> stack) {}

  private record Origin(Topic topic, Location location) {}

  private final Clock clock;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Request> requests = new ArrayList<>();
  private final Map<User, List<Request>> requestsByUser = new HashMap<>();
  private final Map<Origin, Integer> repeats = new HashMap<>();

  Journal(Clock clock) {
    this.clock = clock;
  }

  public void note(Server server, Topic topic, @Nullable User user, String text) {
    note(server, topic, user, text, List.of());
  }

  public void note(
      Server server, Topic topic, @Nullable User user, String text, List<Location> stack) {
    if (stack.isEmpty()
        || repeats.merge(new Origin(topic, stack.get(0)), 1, Integer::sum) <= MAX_REPEATS) {
      entries.add(new Entry(clock.now(), server.name(), topic, user, text, stack));
    }
  }

  public void add(Request request) {
    requests.add(request);
    if (request.user() != null) {
      requestsByUser.computeIfAbsent(request.user(), user -> new ArrayList<>()).add(request);
    }
  }

  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** When a user first did something on a server, as in "leaves". */
  public OptionalDouble timeOf(Server server, User user, String what) {
    return entries.stream()
        .filter(
            entry ->
                entry.topic == Topic.PLAYER
                    && user.equals(entry.user)
                    && entry.server.equals(server.name())
                    && entry.text.endsWith(what))
        .mapToDouble(Entry::time)
        .findFirst();
  }

  /** Every data store request, in the order in which they began. */
  public List<Request> requests() {
    return Collections.unmodifiableList(requests);
  }

  /** The requests whose store, scope or key names this user. */
  public List<Request> requestsFor(User user) {
    return Collections.unmodifiableList(requestsByUser.getOrDefault(user, List.of()));
  }
}
