package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import java.util.List;

/** The assumptions of one player's stay: a join that sets memory up, then the ways of saving it. */
public abstract class StayPlan extends Plan {
  final Address address;
  final Route route;
  protected final Play play;
  private boolean isJoining = true;

  StayPlan(Address address, Route route, Play play) {
    this.address = address;
    this.route = route;
    this.play = play;
  }

  void endJoin() {
    isJoining = false;
  }

  protected final boolean isAboutSave(List<Address> addresses) {
    return address.canMatchAny(addresses);
  }

  @Override
  public boolean setsUp() {
    return isJoining;
  }

  @Override
  public boolean interleaves() {
    return false;
  }

  @Override
  public boolean canHurry() {
    return !isJoining;
  }

  @Override
  public boolean isPlayerPresent() {
    return isJoining;
  }

  @Override
  public boolean postpones(FunctionThing function) {
    return isJoining && route.onlySaves(function);
  }

  @Override
  public Value onRead(Location location, Value value) {
    return isJoining ? value : play.after(location, value);
  }

  /** An override must call this too. */
  @Override
  public void onEnter(FunctionThing function) {
    play.walked(function, isJoining);
  }
}
