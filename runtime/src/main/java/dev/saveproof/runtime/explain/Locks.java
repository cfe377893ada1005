package dev.saveproof.runtime.explain;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.store.Address;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.save.Snapshot;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.stage.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the session locks that outlived their sessions. */
final class Locks {
  private static final Set<String> LOCK = Words.vocabulary("lock locked lease session owner");

  private Locks() {}

  /** The writes that hold such a lock, each with a phrase on how it was left. */
  static Map<Request, String> leftBehind(Stage stage) {
    Journal journal = stage.world().journal();
    Map<Address, Request> latest = new LinkedHashMap<>();
    List<Request> lastOfServer = new ArrayList<>();
    for (Request write : journal.requests()) {
      Request earlier =
          write.wasApplied() && write.user() != null ? latest.put(write.address(), write) : null;
      // A lock that is taken over from a running server has not been left.
      if (earlier != null
          && earlier.server() != write.server()
          && earlier.server().shutdown().begunAt() < write.begunAt()) {
        lastOfServer.add(earlier);
      }
    }
    lastOfServer.addAll(latest.values());

    Map<Request, String> left = new LinkedHashMap<>();
    for (Request write : lastOfServer) {
      if (write.server().shutdown().hasBegun() && holdsLock(write, stage)) {
        double leftAt =
            journal
                .timeOf(write.server(), requireNonNull(write.user()), "leaves")
                .orElse(Double.NaN);
        boolean wasLoading =
            write.begunAt() < leftAt
                && leftAt < write.endedAt()
                && !holdsLock(write, write.found(), stage);
        left.put(
            write,
            wasLoading
                ? "a player left during the load, and the lock that it took was never released"
                : "a server closed without releasing its lock");
      }
    }
    return left;
  }

  private static boolean holdsLock(Request write, Stage stage) {
    return holdsLock(write, write.written(), stage);
  }

  /** A lock names the server, or is something that a calm visit takes out as it ends. */
  private static boolean holdsLock(Request write, @Nullable Object save, Stage stage) {
    SaveKey key = requireNonNull(SaveKey.of(write.address()));
    Snapshot released = stage.knowledge().learned();
    return Leaves.of(key, save).entrySet().stream()
        .filter(leaf -> Words.hasAny(leaf.getKey().title(), LOCK) && isSet(leaf.getValue()))
        .anyMatch(
            leaf ->
                leaf.getValue().equals(write.server().jobId())
                    || (stage.knowledge().mayLock()
                        && released.valueOf(key) != null
                        && !isSet(released.valueOf(leaf.getKey()))));
  }

  private static boolean isSet(@Nullable Object value) {
    return value instanceof String text && !text.isEmpty();
  }
}
