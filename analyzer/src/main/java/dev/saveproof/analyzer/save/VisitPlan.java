package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.World;
import java.util.List;

/**
 * The assumptions of a {@link Visit}. As it stands: the player's memory starts empty, and every
 * request succeeds. What the join reads of the save is marked {@link Marks#LOADED}, and what is
 * read later {@link Marks#STORED}. After the join, any amount of play has happened.
 */
public class VisitPlan extends StayPlan {
  final World world;
  protected final SaveMemory saveMemory;

  public VisitPlan(Analysis analysis, PlayerSave save) {
    this(analysis.saves().trialOf(save));
  }

  VisitPlan(TrialVisit trial) {
    super(trial.save.address(), trial.route, trial.learned.play.copy());
    world = trial.world;
    saveMemory = trial.learned.memory;
  }

  @Override
  public Value stored(List<Address> addresses) {
    if (!isAboutSave(addresses)) {
      return Value.UNKNOWN;
    }
    return setsUp() ? Value.UNKNOWN.marked(Marks.LOADED) : Value.SOME.marked(Marks.STORED);
  }

  @Override
  public boolean isPristine(Location location) {
    return saveMemory.setUp(location) != null && play.isUpToJoin(location);
  }

  @Override
  public boolean isFlag(Location location) {
    Value set = saveMemory.setUp(location);
    return set != null && set.is(Atom.Basic.TRUE);
  }
}
