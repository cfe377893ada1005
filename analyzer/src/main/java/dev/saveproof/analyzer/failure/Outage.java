package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A walk of an entry in which one kind of request for a record always fails, or always succeeds.
 */
final class Outage extends Plan {
  private static final long ERROR = Marks.spare(0);

  private static final int ENOUGH_ATTEMPTS = 8;

  private final Address address;
  private final Operation operation;
  private final boolean fails;
  private final Set<Site> stashes = new HashSet<>();
  private final Set<Site> logs = new LinkedHashSet<>();
  private @Nullable Site errorLog;
  private int attempts;
  private boolean forgetsPlayer;

  private Outage(Address address, Operation operation, boolean fails) {
    this.address = address;
    this.operation = operation;
    this.fails = fails;
  }

  private static Outage walk(
      World world, Address address, Effect.Request request, Context start, boolean fails) {
    Outage plan = new Outage(address, request.operation(), fails);
    new Walker(world, plan).run(start);
    return plan;
  }

  /** Whether a failure leads to another try, at once or by leaving the data for a later one. */
  static boolean canTryAgain(World world, PlayerSave save, Effect.Request request) {
    Context start = outermostWitness(request);
    if (start == null) {
      return false;
    }
    Outage failing = walk(world, save.address(), request, start, true);
    if (failing.attempts == 0
        || failing.attempts > ENOUGH_ATTEMPTS
        || (failing.attempts > 1
            && (isInLoop(request)
                || failing.attempts
                    > walk(world, save.address(), request, start, false).attempts))) {
      return true;
    }
    return request.trigger() == Trigger.LEAVE
        && isWrittenLater(save)
        && failing.canDefer()
        && defers(world, save, request);
  }

  private static boolean isInLoop(Effect.Request request) {
    for (Context link : Witnesses.of(request)) {
      if (Syntax.isLoop(link.site().node())
          && Circuit.canReact(link.site())
          && !Marks.has(request.keyMarks(), link.loopMark())) {
        return true;
      }
    }
    return false;
  }

  private boolean canDefer() {
    return !stashes.isEmpty() || !forgetsPlayer;
  }

  /** Whether a leaver's data is put aside, or kept in place, only if its write has failed. */
  private static boolean defers(World world, PlayerSave save, Effect.Request request) {
    Context leaving = Context.of(request.context().entry());
    Outage failing = walk(world, save.address(), request, leaving, true);
    if (!failing.canDefer()) {
      return false;
    }
    Outage succeeding = walk(world, save.address(), request, leaving, false);
    return !succeeding.stashes.containsAll(failing.stashes)
        || (succeeding.forgetsPlayer && !failing.forgetsPlayer);
  }

  private static @Nullable Context outermostWitness(Effect.Request request) {
    Context call = null;
    for (Context link : Witnesses.of(request)) {
      call = link.kind() == Context.Kind.CALL ? link : call;
    }
    return call;
  }

  private static boolean isWrittenLater(PlayerSave save) {
    for (Effect.Request write : save.writes()) {
      if (write.trigger() != Trigger.LEAVE && write.trigger() != Trigger.CLOSE) {
        return true;
      }
    }
    return false;
  }

  /** A {@code warn}, {@code print} or {@code error} that runs because a request has failed. */
  static @Nullable Site logOf(World world, Effect.Request request) {
    Address address = request.addresses().get(0);
    Context start = Context.of(request.context().entry());
    Outage failing = walk(world, address, request, start, true);
    Set<Site> logs = failing.logs;
    if (failing.errorLog != null || logs.isEmpty()) {
      return failing.errorLog;
    }
    logs.removeAll(walk(world, address, request, start, false).logs);
    return logs.isEmpty() ? null : logs.iterator().next();
  }

  @Override
  public Outcome outcome(Operation made, List<Address> addresses) {
    return fails && made == operation && address.canMatchAny(addresses)
        ? Outcome.FAILS
        : Outcome.SUCCEEDS;
  }

  @Override
  public boolean isDone(int steps) {
    return attempts > ENOUGH_ATTEMPTS;
  }

  @Override
  public boolean isolatesScripts() {
    return true;
  }

  @Override
  public boolean seeksWaits() {
    return true;
  }

  @Override
  public boolean canHurry() {
    return true;
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    attempts += request.operation() == operation && request.canReach(address) ? 1 : 0;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (attempts == 0
        || !isLasting
        || !(location.holder() instanceof Obj table)
        || table.isInstance()) {
      return;
    }
    boolean isPlayers = location.isKeyedByPlayer();
    forgetsPlayer |= isPlayers && value.is(Atom.Basic.NIL);
    if ((isPlayers || location.key() == Obj.REST) && (value.has(Obj.class) || value.isVague())) {
      stashes.add(site);
    }
  }

  @Override
  public void onCall(Call call) {
    Builtin builtin = Builtin.named(call.name());
    if (attempts == 0 || (builtin != Builtin.LOG && builtin != Builtin.ERROR)) {
      return;
    }
    if (Marks.has(call.arguments().marks(), ERROR)) {
      errorLog = errorLog == null ? call.site() : errorLog;
    }
    logs.add(call.site());
  }

  @Override
  public Value onThrow(Value error) {
    return attempts > 0 ? error.marked(ERROR) : error;
  }
}
