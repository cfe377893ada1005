package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.walk.World;
import java.util.List;

/**
 * A walk of one player's stay in which the load may end either way. It shows whether a record is a
 * player save, which memory the join sets up, and where the loaded data goes.
 */
final class TrialVisit {
  /** The likeliest ways of writing come first, and a save has one among them. */
  private static final int MAX_TRIED_WRITES = 8;

  final PlayerSave save;
  final Route route;
  final LearningPlan learned;
  final World world;
  private final Visit visit;

  TrialVisit(World world, PlayerSave save, Reachability reachability) {
    this.save = save;
    route = new Route(save, reachability);
    learned = new LearningPlan(world, save.address(), route);
    this.world = world;
    visit = new Visit(world, learned);
    learned.endJoin();
  }

  boolean readsPlayersRecord() {
    for (Effect effect : visit.joining()) {
      if (effect instanceof Effect.Request read
          && read.canReach(save.address())
          && read.addresses().get(0).namesPlayer()) {
        return true;
      }
    }
    return false;
  }

  boolean keepsWhatItLoaded() {
    return learned.keepsLoaded();
  }

  /** Whether some later write stores data that came from the load. */
  boolean writesWhatItLoadedTo(Address address) {
    for (Effect effect : visit.joining()) {
      if (effect instanceof Effect.Request write
          && isWriteBack(write, address)
          && (isRepeated(write) || Departures.setsOff(write))) {
        return true;
      }
    }
    List<Context> starts = visit.laterStarts();
    for (Context start : starts.subList(0, Math.min(starts.size(), MAX_TRIED_WRITES))) {
      for (Effect effect : visit.tryOut(start)) {
        if (effect instanceof Effect.Request write && isWriteBack(write, address)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether leaving writes back what it has just read, with nothing from the visit in it. */
  boolean onlyEchoesOnLeave() {
    boolean echoes = false;
    for (Context leave : visit.laterStarts(Trigger.LEAVE)) {
      for (Effect effect : visit.tryOut(leave)) {
        if (effect instanceof Effect.Request write && write.writes(save.address())) {
          if (!Marks.has(write.valueMarks(), Marks.STORED)
              || Marks.has(write.valueMarks(), Marks.LOADED | Marks.MEMORY | Marks.CLOCK)) {
            return false;
          }
          echoes = true;
        }
      }
    }
    return echoes;
  }

  private static boolean isWriteBack(Effect.Request write, Address address) {
    return write.writes(address) && Marks.has(write.valueMarks(), Marks.LOADED);
  }

  /** Whether a write of the join stands in a loop that goes on after it has succeeded. */
  private boolean isRepeated(Effect.Request write) {
    for (Effect effect : visit.joining()) {
      if (effect instanceof Effect.Repeat
          && effect.context().kind() == Context.Kind.LOOP
          && write.context().isWithin(effect.context())
          && !save.isLoadedBy(write)) {
        return true;
      }
    }
    return false;
  }
}
