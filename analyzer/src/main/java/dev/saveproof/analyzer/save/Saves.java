package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.walk.World;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Groups requests into records, and finds out which of those are player saves. */
public final class Saves {

  private final Reachability reachability;
  private final IdentityHashMap<PlayerSave, Visit> visits = new IdentityHashMap<>();
  private final List<PlayerSave> saves = new ArrayList<>();

  public Saves(
      World world, List<Effect.Request> requests, Reachability reachability, Timers timers) {

    this.reachability = reachability;
    for (Address address : playerAddresses(requests)) {
      PlayerSave save = record(address, requests);
      if (save != null) {
        Visit visit = new Visit(world, save, reachability);
        if (visit.writesBackWhatItLoaded()
            || (visit.keepsWhatItLoaded() && isWrittenFromMemory(save, timers))) {
          saves.add(save);
          visits.put(save, visit);
        }
      }
    }
  }

  public List<PlayerSave> all() {
    return saves;
  }

  /** What the game does to a save whose load fails. */
  public FailedLoad afterFailedLoad(PlayerSave save) {
    return Objects.requireNonNull(visits.get(save)).withFailedLoad();
  }

  /** The distinct places that are read for a player, the most exactly known first. */
  private static List<Address> playerAddresses(List<Effect.Request> requests) {
    List<Address> exact = new ArrayList<>();
    List<Address> vague = new ArrayList<>();
    for (Effect.Request request : requests) {
      for (Address address :
          request.operation().reads() ? request.addresses() : List.<Address>of()) {
        if (address.namesPlayer()) {
          (address.key().contains(Patterns.UNKNOWN) ? vague : exact).add(address);
        } else if (address.key().contains(Patterns.UNKNOWN) && isOnArrival(request)) {
          vague.add(address);
        }
      }
    }
    exact.addAll(vague);
    List<Address> distinct = new ArrayList<>();
    for (Address address : exact) {
      boolean isNew = true;
      for (Address known : distinct) {
        isNew &= !known.canMatch(address);
      }
      if (isNew) {
        distinct.add(address);
      }
    }
    return distinct;
  }

  private static boolean isOnArrival(Effect.Request request) {
    Trigger trigger = Visit.outermostHandler(request.context().entry()).trigger();
    return (trigger == Trigger.JOIN || trigger == Trigger.CHARACTER)
        && (request.trigger() == Trigger.JOIN || request.trigger() == Trigger.CHARACTER);
  }

  /** Null if the record is not both read at a time when a visit can start, and written. */
  private @Nullable PlayerSave record(Address address, List<Effect.Request> requests) {
    List<Effect.Request> onArrival = new ArrayList<>();
    List<Effect.Request> onDemand = new ArrayList<>();
    List<Effect.Request> uncalled = new ArrayList<>();
    List<Effect.Request> writes = new ArrayList<>();
    for (Effect.Request request : requests) {
      if (!request.canReach(address) || reachability.blocker(request.context()) != null) {
        continue;
      }
      if (request.operation().replaces()) {
        writes.add(request);
      }
      if (request.operation().reads()) {
        boolean isPlainRead = request.operation() == Operation.GET;
        switch (request.trigger()) {
          case JOIN, CHARACTER -> onArrival.add(request);
          case REMOTE, EVENT -> onDemand.add(isPlainRead ? 0 : onDemand.size(), request);
          case EXPORT -> uncalled.add(isPlainRead ? 0 : uncalled.size(), request);
          default -> {}
        }
      }
    }
    List<Effect.Request> loads =
        !onArrival.isEmpty() ? onArrival : firstEntry(onDemand.isEmpty() ? uncalled : onDemand);
    return loads.isEmpty() || writes.isEmpty() ? null : new PlayerSave(address, loads, writes);
  }

  /** One remote or export is enough to start a visit: the others would find it loaded. */
  private static List<Effect.Request> firstEntry(List<Effect.Request> reads) {
    List<Effect.Request> first = new ArrayList<>();
    for (Effect.Request read : reads) {
      if (read.context().entry() == reads.get(0).context().entry()) {
        first.add(read);
      }
    }
    return first;
  }

  /** For saves whose way through memory is too winding to follow, such as tools in a backpack. */
  private static boolean isWrittenFromMemory(PlayerSave save, Timers timers) {
    for (Effect.Request write : save.writes()) {
      boolean isRoutine =
          write.trigger() == Trigger.LEAVE
              || write.trigger() == Trigger.CLOSE
              || timers.timerOf(write) != null;
      boolean isTimestamp =
          Marks.has(write.valueMarks(), Marks.CLOCK)
              && !Marks.has(write.valueMarks(), Marks.MEMORY);
      if (isRoutine && !isTimestamp && !save.address().isOrdered()) {
        return true;
      }
    }
    return false;
  }
}
