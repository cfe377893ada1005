package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Start;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.VisitPlan;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A visit in which stores hold known records and the wall clock shows a known time, so that the
 * game's own tests of a lock come out one way. The player is new, but for the record under study.
 */
abstract class StorePlan extends VisitPlan {
  /** A time of day, in Unix seconds, at which the first server takes its lock. */
  static final double START = 1_800_000_000;

  /** The name of every memory store, which no data store can have. */
  static final String MEMORY = "\u0112";

  private static final String METADATA = "\u0112metadata";

  /** No walk makes a memory store's request again by itself. */
  private static final Start NOWHERE = new Start() {};

  /** The changes of players' records, in order. */
  final List<Stored> writes = new ArrayList<>();

  /** The requests for players' records, those of memory stores and cancelled writes included. */
  final List<Effect.Request> requests = new ArrayList<>();

  /** The wall clock; NaN when it is not known. */
  double now = START;

  boolean isInDoubt;

  /** Whether another server's token has been compared with this one's since this was cleared. */
  boolean comparesToken;

  /** The first test of a lock since this was last cleared. */
  @Nullable Site test;

  private final Set<Atom> given = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Entry> doormen;
  private boolean isTouched;
  private boolean usesMemoryStore;
  private Value lastWritten = Value.NIL;

  StorePlan(Analysis analysis, PlayerSave save) {
    super(analysis, save);
    doormen = Doormen.of(analysis);
  }

  /** The record under study, if these addresses are its own and it exists. */
  abstract @Nullable Stored recordAt(List<Address> addresses);

  abstract Snapshot.Holder holder();

  /** Whether the contents of a write matter, and not only that it is made. */
  abstract boolean readsBack(Effect.Request write);

  /** Hears that a write of a player's record has been applied, before its caller does. */
  abstract void onStored(Stored write);

  static boolean isAt(List<Address> addresses, Stored record) {
    return record.address().canMatchAny(addresses);
  }

  private boolean isPlayers(List<Address> addresses) {
    return isAboutSave(addresses)
        || (addresses.get(0).namesPlayer() && !addresses.get(0).isOrdered());
  }

  @Override
  public void onEnter(FunctionThing function) {
    super.onEnter(function);
    List<Entry> first = List.copyOf(doormen);
    doormen.clear();
    first.forEach(walker()::interject);
  }

  @Override
  public boolean canHurry() {
    return !usesMemoryStore && super.canHurry();
  }

  @Override
  public Value stored(List<Address> addresses) {
    Stored record = recordAt(addresses);
    given.clear();
    isTouched = false;
    if (record == null) {
      return setsUp() && isPlayers(addresses) ? Value.NIL : Value.UNKNOWN;
    }
    if (now - record.time() >= record.lifetime()) {
      return Value.NIL;
    }
    Value value = record.value().read(walker(), holder(), given).without(Atom.Basic.NIL);
    boolean mayBeGone =
        record.lifetime() != Double.POSITIVE_INFINITY
            && Double.isNaN(now + record.lifetime())
            && !(now - record.time() <= Tenure.LATER);
    value = mayBeGone || value.isNone() ? value.or(Value.NIL) : value;
    return isAboutSave(addresses) ? value : value.marked(Snapshot.LOCK);
  }

  private Value keyInfo(List<Address> addresses, @Nullable Stored record) {
    if (record == null) {
      return setsUp() && isPlayers(addresses) ? Value.NIL : Value.UNKNOWN;
    }
    Value metadata = record.metadata().read(walker(), holder(), given).truthy();
    Site site = record.request().site();
    return walker()
        .newTable(
            site,
            Map.of(
                METADATA,
                metadata.isNone() ? walker().newTable(site, Map.of()) : metadata,
                "UpdatedTime",
                Value.of(record.time() * 1000).marked(Marks.CLOCK | Snapshot.LOCK),
                "GetMetadata",
                Value.SOME,
                Obj.REST,
                Value.SOME));
  }

  @Override
  public Values onTransform(Site request, List<Address> addresses, Values arguments) {
    return Values.of(arguments.first(), keyInfo(addresses, recordAt(addresses)));
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    for (Atom table : base.atoms()) {
      isTouched |= given.contains(table);
    }
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    lastWritten = written.first();
    Value metadata = written.get(2);
    if (request.operation() == Operation.SET && metadata.canBeTruthy()) {
      metadata = walker().noted(METADATA);
    }
    apply(request, written.first(), metadata, Double.POSITIVE_INFINITY);
  }

  private void apply(Effect.Request request, Value value, Value metadata, double lifetime) {
    if (!isPlayers(request.addresses())) {
      return;
    }
    requests.add(request);
    if (request.operation() == Operation.REMOVE
        || (request.operation().replaces() && !value.is(Atom.Basic.NIL))) {
      Snapshot copy =
          readsBack(request) || value.is(Atom.Basic.NIL)
              ? Snapshot.of(walker(), value)
              : Snapshot.UNKNOWN;
      Snapshot tags = Snapshot.of(walker(), metadata);
      boolean isChanged =
          isTouched
              || tags.hasToken()
              || !(value.has(Snapshot.THEIRS) || given.containsAll(value.truthy().atoms()));
      Stored write = new Stored(request, copy, tags, now, lifetime, isChanged, isInDoubt);
      writes.add(write);
      onStored(write);
    }
  }

  @Override
  public Values onAnswer(Effect.Request request, Values results) {
    if (!request.operation().reads() || !isPlayers(request.addresses())) {
      return results;
    }
    long marks = setsUp() && isAboutSave(request.addresses()) ? Marks.LOADED : 0;
    return request.operation() == Operation.UPDATE
        ? Values.of(lastWritten.marked(marks), lastWritten.canBeTruthy() ? Value.SOME : Value.NIL)
        : Values.of(
            results.first().marked(marks),
            keyInfo(request.addresses(), recordAt(request.addresses())));
  }

  @Override
  public void onCall(Call call) {
    if (call.name().equals("SetMetadata")) {
      walker().note(METADATA, call.arguments().first());
    } else if (call.name().equals("assert")) {
      onTest((Expr) call.site().node(), call.arguments().first());
    }
  }

  @Override
  public Values onResults(Call call, Values results) {
    return switch (call.name()) {
      case "JSONEncode", "JSONDecode" -> Values.of(call.arguments().first());
      case "GetMetadata" -> {
        Value metadata = walker().index(call.target(), Value.of(METADATA));
        yield metadata.has(Obj.class) ? Values.of(metadata.truthy()) : results;
      }
      default -> Clock.answer(walker(), now, call, results);
    };
  }

  /** Plays the part of memory stores. */
  @Override
  public @Nullable Values standIn(Call call) {
    Operation operation = Operation.named(call.name());
    if (operation == null || !MemoryStores.isMap(call.target())) {
      return null;
    }
    usesMemoryStore = true;
    Values arguments = call.arguments();
    List<Address> addresses =
        List.of(new Address(null, false, MEMORY, "", arguments.first().pattern()));
    Value stored = stored(addresses);
    Value written =
        switch (operation) {
          case UPDATE -> walker().call(call.site(), arguments.get(1), Values.of(stored)).first();
          case SET -> arguments.get(1);
          default -> Value.NIL;
        };
    apply(
        new Effect.Request(
            walker().context(),
            call.site(),
            operation,
            addresses,
            0,
            walker().deepMarks(written),
            0,
            true,
            Set.of(),
            NOWHERE),
        written,
        Value.NIL,
        arguments.get(2).number());
    return Values.of(
        switch (operation) {
          case UPDATE -> written;
          case SET -> Value.EITHER;
          default -> stored;
        });
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    if (value.hasMark(Snapshot.LOCK)) {
      isInDoubt |= value.canBeTruthy() && value.canBeFalsy();
      walker().focus(); // Refusals for other reasons would only blur the answer.
      test = test == null ? walker().site(condition) : test;
    }
    return value;
  }

  /** Whatever a server compares a stored token with is its own. */
  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    boolean isAboutTokens =
        isToken(left)
            || isToken(right)
            || (left.hasMark(Marks.SERVER) && right.hasMark(Marks.SERVER));
    if (!isAboutTokens || !operator.isEquality()) {
      return result;
    }
    comparesToken |=
        (left.has(Snapshot.THEIRS) && right.hasMark(Marks.SERVER))
            || (right.has(Snapshot.THEIRS) && left.hasMark(Marks.SERVER));
    Value answers = Value.NONE.marked(result.marks());
    for (Atom a : left.atoms()) {
      for (Atom b : right.atoms()) {
        answers = answers.or(Value.of(own(a).isSame(own(b)) == (operator == BinaryOperator.EQUAL)));
      }
    }
    return answers;
  }

  private static boolean isToken(Value value) {
    return value.has(Snapshot.OURS) || value.has(Snapshot.THEIRS);
  }

  private static Atom own(Atom atom) {
    return Snapshot.isOpen(atom) ? Snapshot.OURS : atom;
  }

  static boolean isPause(Effect effect) {
    return effect instanceof Effect.Yield wait && wait.isPause();
  }
}
