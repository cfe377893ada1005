package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.vm.Location;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the probing visits of one setup showed about the game's code. */
public final class Evidence {
  /** The lines that read and wrote one key. */
  public record Sites(Set<Location> reads, Set<Location> writes) {}

  private final Map<SaveKey, Sites> sites = new LinkedHashMap<>();
  private final Map<String, Journal.Entry> troubles = new LinkedHashMap<>();
  private final Set<Location> closeBindings = new HashSet<>();
  private World.@Nullable Runaway runaway;
  private boolean sawRequests;

  /** Takes note of a visit in which the game was left to itself, with its own or marked saves. */
  void observe(Stage stage) {
    observeRequests(stage);
    World world = stage.world();
    runaway = runaway != null ? runaway : world.runaway();
    for (Journal.Entry entry : world.journal().entries()) {
      if (isTrouble(entry)) {
        troubles.putIfAbsent(identity(entry), entry);
      }
    }
    world.servers().forEach(server -> closeBindings.addAll(server.shutdown().boundAt()));
  }

  void observeRequests(Stage stage) {
    for (Request request : stage.world().journal().requests()) {
      sawRequests = true;
      SaveKey key = SaveKey.of(request.address());
      if (key != null) {
        Sites own =
            sites.computeIfAbsent(
                key, unused -> new Sites(new LinkedHashSet<>(), new LinkedHashSet<>()));
        if (request.call().reads()) {
          own.reads.addAll(request.stack());
        }
        if (request.call().writes()) {
          own.writes.addAll(request.stack());
        }
      }
    }
  }

  private static boolean isTrouble(Journal.Entry entry) {
    return switch (entry.topic()) {
      case SERVER, PROGRESS, RECEIPT -> false;
      case PLAYER -> !entry.stack().isEmpty() && entry.text().contains("kicked");
      default -> true;
    };
  }

  private static String identity(Journal.Entry entry) {
    return entry.topic() == Journal.Topic.MISSING_MODULE || entry.stack().isEmpty()
        ? entry.text()
        : entry.stack().get(0).toString();
  }

  /** Whether a visit had trouble that no earlier one had. */
  boolean hasNewTrouble(Stage stage) {
    return stage.world().runaway() != null
        || stage.world().journal().entries().stream()
            .anyMatch(entry -> isTrouble(entry) && !troubles.containsKey(identity(entry)));
  }

  public Map<SaveKey, Sites> sites() {
    return Collections.unmodifiableMap(sites);
  }

  public boolean wasRead(SaveKey key) {
    return sites.containsKey(key) && !sites.get(key).reads.isEmpty();
  }

  /** Errors, missing modules and kicks, each once, oldest first. */
  public List<Journal.Entry> troubles() {
    return List.copyOf(troubles.values());
  }

  /** The lines that were running when a {@code BindToClose} callback was bound. */
  public Set<Location> closeBindings() {
    return Collections.unmodifiableSet(closeBindings);
  }

  public World.@Nullable Runaway runaway() {
    return runaway;
  }

  public boolean sawRequests() {
    return sawRequests;
  }
}
