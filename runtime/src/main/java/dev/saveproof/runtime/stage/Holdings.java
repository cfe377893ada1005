package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.memory.DirtyFlags;
import dev.saveproof.runtime.memory.Memory;
import dev.saveproof.runtime.memory.Moves;
import dev.saveproof.runtime.memory.Spot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where on one server each player's witnesses are held, at one moment. */
public final class Holdings {
  private final Memory memory;
  private final Map<User, List<Spot>> spots = new HashMap<>();

  /** A full server asks for these each second, for every player and grip. */
  private final Map<User, IdentityHashMap<Lever.Grip, List<Spot>>> fitting = new HashMap<>();

  private @Nullable DirtyFlags flags;
  private @Nullable Moves moves;

  public Holdings(Server server, List<Lever> levers) {
    this.memory = new Memory(server);
    Set<String> names = new HashSet<>();
    levers.forEach(
        lever ->
            lever
                .grips()
                .forEach(
                    grip -> grip.signatures().forEach(signature -> names.add(signature.name()))));
    List<Instance> players = server.players().all();
    User alone = players.size() == 1 ? players.get(0).state(User.class) : null;
    for (Spot spot : memory.spots(names::contains)) {
      User user = spot.owner() != null ? spot.owner().user() : alone;
      if (user != null) {
        spots.computeIfAbsent(user, unused -> new ArrayList<>()).add(spot);
      }
    }
  }

  /** The spots that hold what was loaded into a witness. */
  public List<Spot> loaded(User user, Lever.Grip grip) {
    return spots.getOrDefault(user, List.of()).stream().filter(grip::holdsLoaded).toList();
  }

  /** A player's own spots for a witness, whatever they hold. */
  List<Spot> any(User user, Lever.Grip grip) {
    return fitting
        .computeIfAbsent(user, unused -> new IdentityHashMap<>())
        .computeIfAbsent(
            grip,
            unused ->
                spots.getOrDefault(user, List.of()).stream()
                    .filter(spot -> spot.owner() != null && grip.fits(spot))
                    .toList());
  }

  /** Whether anything of a player's save is in memory. */
  boolean hasLoaded(User user, List<Lever> levers) {
    return levers.stream()
        .flatMap(lever -> lever.grips().stream())
        .anyMatch(grip -> !loaded(user, grip).isEmpty());
  }

  /** Leaves out the spots whose holders an earlier moment had already. */
  void forget(Holdings earlier) {
    Set<Object> old = Collections.newSetFromMap(new IdentityHashMap<>());
    earlier.spots.values().forEach(own -> own.forEach(spot -> old.add(spot.holder())));
    spots.values().forEach(own -> own.removeIf(spot -> old.contains(spot.holder())));
    fitting.clear();
  }

  /** The sum of a player's counters in one save, each at its highest copy. */
  public double total(User user, Lever lever) {
    return lever.grips().stream()
        .filter(grip -> grip.witness().isCounter())
        .mapToDouble(grip -> highest(user, grip))
        .sum();
  }

  /** The highest copy of a counter; 0 if it is not loaded. */
  double highest(User user, Lever.Grip grip) {
    return loaded(user, grip).stream().mapToDouble(Spot::number).max().orElse(0);
  }

  DirtyFlags flags() {
    if (flags == null) {
      flags = new DirtyFlags(memory);
    }
    return flags;
  }

  public Moves moves() {
    if (moves == null) {
      moves = new Moves(memory);
    }
    return moves;
  }

  /** Calls the game's own function for a player. */
  public void follow(Instance player, Lever lever, Lever.Follow follow) {
    User user = player.state(User.class);
    Spot aim =
        lever.grips().stream()
            .filter(grip -> grip.witness().equals(follow.aim()))
            .flatMap(grip -> any(user, grip).stream())
            .min(Comparator.comparing(Spot::isInInstance))
            .orElse(null);
    moves().make(follow.move(), player, aim);
  }
}
