package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import dev.saveproof.analyzer.value.Memory;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stay that begins by writing a record, which it later finds as it left it, or taken over. */
final class Tenure extends StorePlan {
  /** The seconds from the claim to all that follows: past any debounce, and before any expiry. */
  static final double LATER = 10;

  /** What one start did: its effects, and the requests and writes of players' records. */
  record Turn(
      Context start,
      List<Effect> effects,
      List<Effect.Request> requests,
      List<Stored> writes,
      @Nullable Site test,
      boolean comparesToken) {}

  private final @Nullable Stored earlier;
  private final @Nullable Stored expected;
  private final Snapshot.Holder laterHolder;
  private @Nullable List<Entry> leavesDuringLoad;
  private @Nullable Stored claim;

  /** Other records that the join puts its token in, which change hands with the lock. */
  private final List<Stored> signed = new ArrayList<>();

  private @Nullable Visit visit;
  private int writesAtClaim = Integer.MAX_VALUE;
  private boolean hasLoaded;
  private boolean isLater;
  private boolean precedesTakeover;
  private boolean isIdle;
  private boolean isLeaving;
  private boolean hasLeft;
  private boolean leaveWaits;

  private Tenure(
      Analysis analysis,
      PlayerSave save,
      @Nullable Stored earlier,
      @Nullable Stored expected,
      Snapshot.Holder laterHolder) {
    super(analysis, save);
    this.earlier = earlier;
    this.expected = expected;
    this.laterHolder = laterHolder;
  }

  /**
   * A stay in which the claim is still sought.
   *
   * @param earlier the record that a returning player has
   */
  Tenure(Analysis analysis, PlayerSave save, @Nullable Stored earlier) {
    this(analysis, save, earlier, null, Snapshot.Holder.THIS_SERVER);
  }

  /** A stay that takes a known lock, which is later somebody's. */
  Tenure(SessionLock lock, Snapshot.Holder laterHolder) {
    this(lock.analysis, lock.save(), lock.earlier, lock.stored, laterHolder);
  }

  static boolean isSame(Effect.Request first, Effect.Request second) {
    return first.site().equals(second.site()) && first.transform().equals(second.transform());
  }

  /** Makes the player leave, and these handlers run, while the claim is on its way back. */
  void leaveDuringLoad(List<Entry> handlers) {
    leavesDuringLoad = handlers;
  }

  /** Whether such a handler waited, perhaps for the load. */
  boolean leaveWaits() {
    return leaveWaits;
  }

  /** Walks the join. Its writes are those that follow the claim, or all if none is expected. */
  Turn join(PlayerSave save) {
    visit = Visit.join(this);
    beginLater();
    int from = expected == null ? 0 : Math.min(writesAtClaim, writes.size());
    return new Turn(
        save.loads().get(0).context().chain().get(0),
        visit.joining(),
        List.copyOf(requests),
        List.copyOf(writes.subList(from, writes.size())),
        null,
        false);
  }

  /** Whether the join got its lock, and then its save. */
  boolean hasClaimed() {
    return claim != null && hasLoaded;
  }

  Visit visit() {
    return Objects.requireNonNull(visit);
  }

  /** Walks a start, and keeps what it does to the server's memory. */
  Turn run(Context start) {
    requests.clear();
    writes.clear();
    isInDoubt = false;
    test = null;
    comparesToken = false;
    hasLeft |= start.entry().trigger() == Trigger.LEAVE;
    isLeaving = start.entry().trigger() == Trigger.LEAVE;
    List<Effect> effects = visit().run(start);
    isLeaving = false;
    return new Turn(
        start, effects, List.copyOf(requests), List.copyOf(writes), test, comparesToken);
  }

  /** Walks starts one after another, and then puts everything back. */
  List<Turn> tryOut(List<Context> starts) {
    Memory memory = visit().walker().memory();
    int mark = memory.mark();
    boolean hadLeft = hasLeft;
    List<Turn> turns = new ArrayList<>();
    for (Context start : starts) {
      turns.add(run(start));
    }
    memory.undo(mark);
    hasLeft = hadLeft;
    return turns;
  }

  Turn tryOut(Context start) {
    return tryOut(List.of(start)).get(0);
  }

  private void beginLater() {
    isLater = true;
    now = START + LATER;
  }

  @Override
  @Nullable Stored recordAt(List<Address> addresses) {
    if (claim != null && isAt(addresses, claim)) {
      return claim;
    }
    if (claim == null && earlier != null && isAt(addresses, earlier)) {
      return earlier;
    }
    for (Stored other : signed) {
      if (isAt(addresses, other)) {
        return other;
      }
    }
    return null;
  }

  @Override
  Snapshot.Holder holder() {
    return isLater && !precedesTakeover ? laterHolder : Snapshot.Holder.THIS_SERVER;
  }

  /** The lock in a record can change hands between a plain read of it and the write. */
  @Override
  public Values onAnswer(Effect.Request request, Values results) {
    precedesTakeover =
        isLater
            && claim != null
            && request.operation() == Operation.GET
            && isAboutSave(request.addresses())
            && isAt(request.addresses(), claim);
    Values answer =
        super.onAnswer(
            request, precedesTakeover ? Values.of(stored(request.addresses())) : results);
    precedesTakeover = false;
    return answer;
  }

  @Override
  boolean readsBack(Effect.Request write) {
    if (expected != null && isAt(write.addresses(), expected)) {
      return true;
    }
    // Of what a join writes to one record, only the first and the signed can be a claim.
    boolean isFirst = writes.stream().noneMatch(earlier -> isAt(write.addresses(), earlier));
    return setsUp() && (isFirst || (claim == null && Marks.has(write.valueMarks(), Marks.SERVER)));
  }

  @Override
  void onStored(Stored write) {
    boolean isClaim =
        claim == null
            && setsUp()
            && (expected == null ? write.hasToken() : isSame(write.request(), expected.request()));
    if (!isClaim) {
      if (!isLater && write.hasToken() && recordAt(write.request().addresses()) == null) {
        signed.add(write);
      }
      return;
    }
    claim = write;
    writesAtClaim = writes.size();
    walker().focus();
    if (leavesDuringLoad != null) {
      hasLeft = true;
      isLeaving = true;
      leavesDuringLoad.forEach(walker()::interject);
      isLeaving = false;
    }
  }

  @Override
  public void onEffect(Effect effect) {
    hasLoaded |= setsUp() && effect instanceof Effect.Request read && isAboutSave(read.addresses());
    if (isPause(effect) && claim != null) {
      leaveWaits |= isLeaving;
      if (!isLater) {
        beginLater();
        isInDoubt = false;
      }
    }
  }

  /** The record of a claim is that of the paths which make it, and not of those that give up. */
  @Override
  public void onReturn(Site statement, Values values) {
    if (claim == null
        && values.first().has(Obj.class)
        && walker().context().isInTransform()
        && Marks.has(walker().deepMarks(values.first()), Marks.SERVER)) {
      walker().focus();
    }
  }

  /** A timer's jitter is taken at its least. */
  @Override
  public Values onResults(Call call, Values results) {
    if (claim == null
        || !List.of("math.random", "NextNumber", "NextInteger").contains(call.name())) {
      return super.onResults(call, results);
    }
    Values bounds = call.arguments();
    return Clock.exactly(bounds.size() > 1 ? bounds.first().number() : bounds.size(), results);
  }

  /** Makes the flags that mark unsaved changes stay down, as for a player who does nothing. */
  void idle(boolean isIdle) {
    this.isIdle = isIdle;
  }

  @Override
  public Value onRead(Location location, Value value) {
    return isIdle && value.canBeFalsy() && play.marksChanges(location)
        ? value.falsy()
        : super.onRead(location, value);
  }

  @Override
  public boolean isPlayerPresent() {
    return !hasLeft;
  }

  /** A leave handler may find the player there or gone. */
  @Override
  public boolean hasPlayerLeft() {
    return hasLeft && !isLeaving;
  }

  @Override
  public boolean postpones(FunctionThing function) {
    return !isLeaving && super.postpones(function);
  }
}
