package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.transform.Transforms;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.request.Protection;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The player saves that one function loads, and the patches that tie their writes to the loads. */
final class Loading {
  private final Analysis analysis;
  private final List<PlayerSave> saves;
  private final List<Effect.Request> loads = new ArrayList<>();
  private final List<Effect.Request> writes = new ArrayList<>();

  Loading(Analysis analysis, List<PlayerSave> saves) {
    this.analysis = analysis;
    this.saves = saves;
    for (PlayerSave save : saves) {
      Effect.Request first = save.loads().get(0);
      for (Effect.Request load : save.loads()) {
        boolean isKnown = loads.stream().anyMatch(known -> isSameCall(known, load));
        if (!isKnown && (load.equals(first) || isSecondRead(first, load))) {
          loads.add(load);
        }
      }
      writes.addAll(save.writes());
    }
    writes.removeIf(write -> isAmendment(write) || drainsQueue(write));
  }

  /** An update of an absent player's record, which builds on what is stored and not on memory. */
  private boolean isAmendment(Effect.Request write) {
    return write.operation() == Operation.UPDATE
        && !hasPlayer(ownStop(write))
        && write.trigger() != Trigger.LEAVE
        && write.trigger() != Trigger.CLOSE
        && analysis.timers().timerOf(write) == null
        && Transforms.of(analysis).all().stream()
            .anyMatch(one -> one.request().site().equals(write.site()) && one.usesStored());
  }

  /** A retry of what another write's function has queued, and so has already let through. */
  private boolean drainsQueue(Effect.Request write) {
    Way.Stop stop = ownStop(write);
    Tree tree = stop.tree();
    Variable queue =
        tree.loopAround(stop.node()) instanceof Stat.GenericFor loop
            ? tree.outline().variable(PlayerRef.iterated(loop))
            : null;
    if (queue == null || !(queue.definition() instanceof Expr.Table)) {
      return false;
    }
    List<Node> fills = new ArrayList<>();
    for (Expr read : queue.reads()) {
      if (tree.statement(read) instanceof Stat.Assign assign
          && Nodes.same(assign.targets().get(0), tree.parent(read))
          && !(assign.values().get(0) instanceof Expr.Nil)) {
        fills.add(assign);
      }
    }
    List<Way.Stop> others =
        saves.stream()
            .flatMap(save -> save.writes().stream())
            .map(this::ownStop)
            .filter(other -> other.tree().equals(tree) && !other.site().equals(stop.site()))
            .toList();
    return !fills.isEmpty()
        && fills.stream()
            .allMatch(
                fill ->
                    others.stream()
                        .anyMatch(
                            other ->
                                Nodes.same(other.function(), tree.function(fill))
                                    && other.node().start() < fill.start()));
  }

  private boolean isSameCall(Effect.Request first, Effect.Request second) {
    return ownStop(first).site().equals(ownStop(second).site());
  }

  /** A read beside the first whose value is used too, so that its failure matters as much. */
  private boolean isSecondRead(Effect.Request first, Effect.Request other) {
    return other.operation() == Operation.GET
        && host(first).equals(host(other))
        && !(Tree.of(other.site()).parent(other.site().node()) instanceof Stat.CallStatement);
  }

  /** The function that a load belongs to, leaving out helpers that serve other requests. */
  Site host(Effect.Request load) {
    Way.Stop stop = ownStop(load);
    return new Site(stop.site().unit(), stop.tree().host(stop.node()));
  }

  private Way.Stop ownStop(Effect.Request request) {
    List<Way.Stop> stops = Way.to(request);
    return stops.stream()
        .filter(stop -> !isShared(stop) && !isArgumentOfHelper(stop))
        .findFirst()
        .orElse(stops.get(0));
  }

  private static boolean isArgumentOfHelper(Way.Stop stop) {
    return stop.tree().isCallback(stop.function()) && !stop.isThreadBody();
  }

  /** Whether a call also leads to requests for other stores, as in a retry helper. */
  private boolean isShared(Way.Stop stop) {
    Set<String> callers = new HashSet<>();
    for (Effect.Request request : analysis.requests()) {
      List<Way.Stop> stops = Way.to(request);
      if (stops.stream().anyMatch(other -> other.site().equals(stop.site()))
          && (stops.get(0).site().equals(stop.site()) || takesFunction(stop))) {
        request.addresses().forEach(address -> callers.add(address.name()));
      }
    }
    return takesFunction(stop) || callers.size() > 1;
  }

  /** Whether what a stop calls is a parameter. */
  private static boolean takesFunction(Way.Stop stop) {
    if (!(stop.node() instanceof Expr.Call call)) {
      return false;
    }
    boolean isPcall = Nodes.callee(call).endsWith("pcall") && !call.arguments().isEmpty();
    Variable callee =
        stop.tree().outline().variable(isPcall ? call.arguments().get(0) : call.callee());
    return callee != null
        && callee.writes().stream().anyMatch(write -> write.statement() instanceof Expr.Function);
  }

  private boolean hasPlayer(Way.Stop stop) {
    return !takesFunction(stop) && PlayerRef.at(stop) != null;
  }

  List<Effect.Request> loads() {
    return loads;
  }

  List<Effect.Request> writes() {
    return writes;
  }

  List<Attempt> attemptsWithPlayer() {
    return loads.stream()
        .map(load -> Attempt.of(analysis, load, stop -> hasPlayer(stop) && !isShared(stop)))
        .toList();
  }

  /** Whether every player who may be saved passes through these loads, and does so just once. */
  boolean isOnEveryJoin() {
    for (PlayerSave save : saves) {
      for (Effect.Request read : analysis.requests()) {
        boolean isOurs = loads.stream().anyMatch(load -> isSameCall(load, read));
        boolean isOtherLoad =
            !isOurs
                && read.operation() == Operation.GET
                && read.canReach(save.address())
                && read.trigger() == Trigger.START;
        if (isOtherLoad
            || (isOurs
                && !Set.of(Trigger.JOIN, Trigger.START, Trigger.EXPORT).contains(read.trigger()))) {
          return false;
        }
      }
    }
    Effect.Request load = loads.get(0);
    List<Effect> effects = analysis.effects();
    return writes.stream()
            .noneMatch(
                write ->
                    write.context().entry().equals(load.context().entry())
                        && effects.indexOf(write) < effects.indexOf(load))
        && load.trigger() == Trigger.JOIN
        && Way.to(load).stream().noneMatch(Loading::dependsOnMemory);
  }

  /** Whether a call is skipped for some players, as when their data is still in a cache. */
  private static boolean dependsOnMemory(Way.Stop stop) {
    Tree tree = stop.tree();
    List<Stat> deciding = new ArrayList<>();
    for (Stat outer : tree.statementsAround(stop.node())) {
      deciding.add(outer);
      tree.before(outer).stream()
          .filter(earlier -> !tree.jumpsOutOf(List.of(earlier)).isEmpty())
          .forEach(deciding::add);
    }
    return deciding.stream()
        .filter(
            statement -> statement instanceof Stat.If && !Nodes.same(statement, stop.statement()))
        .flatMap(branch -> ((Stat.If) branch).clauses().stream())
        .flatMap(clause -> tree.sources(clause.condition()).stream())
        .filter(source -> !(source instanceof Expr.Table))
        .anyMatch(source -> !Nodes.all(source, Expr.Index.class).isEmpty());
  }

  /** Keeps the outcome in an attribute of the player. */
  Patch withAttribute(Mark.Kind kind, boolean guardsCallers, boolean kicks) {
    List<Attempt> attempts = attemptsWithPlayer();
    Draft draft = new Draft();
    Editor editor = draft.in(attempts.get(0).stop().site());
    Mark mark = Mark.attribute(analysis, kind, saves, editor.style());
    NoSafeEdit.unless(kind != Mark.Kind.LOADED || isOnEveryJoin(), "some players skip the load");
    String player = Objects.requireNonNull(PlayerRef.at(attempts.get(0).stop())).text();
    String kick = kicks ? PlayerRef.kick(player, editor.style()) : "";
    if (kind == Mark.Kind.PENDING) {
      NoSafeEdit.unless(attempts.size() == 1, "there are several loads");
      editor.justBefore(attempts.get(0).start(), mark.set(player, "true"));
    }
    if (attempts.stream().allMatch(Attempt::isUnprotected)) {
      String onFailure = Code.lines(kind == Mark.Kind.FAILED ? mark.set(player, "true") : "", kick);
      Stat last = protect(editor, attempts, onFailure);
      if (kind != Mark.Kind.FAILED) {
        markAfter(
            editor, last, attempts, mark.set(player, String.valueOf(kind == Mark.Kind.LOADED)));
      }
    } else {
      NoSafeEdit.unless(
          kind == Mark.Kind.FAILED || attempts.size() == 1, "there are several loads");
      for (Attempt attempt : attempts) {
        String own = Objects.requireNonNull(PlayerRef.at(attempt.stop())).text();
        Editor ownEditor = draft.in(attempt.stop().site());
        String ownKick = kicks ? PlayerRef.kick(own, ownEditor.style()) : "";
        if (attempt.isUnprotected()) {
          protect(ownEditor, List.of(attempt), Code.lines(mark.set(own, "true"), ownKick));
        } else {
          new Outcome(draft, attempt).record(mark, own, ownKick);
        }
      }
    }
    guard(
        draft,
        mark,
        attempts,
        guardsCallers,
        (stop, at) -> {
          PlayerRef found = PlayerRef.at(stop);
          return found != null && stop.tree().visible(at).containsValue(found.root())
              ? found.text()
              : null;
        });
    return draft.patch(summary(mark, kicks));
  }

  private static Stat protect(Editor editor, List<Attempt> attempts, String onFailure) {
    NoSafeEdit.unless(
        attempts.stream().allMatch(attempt -> attempt.tree().equals(editor.tree())),
        "the loads are in several scripts");
    return Protection.apply(
        editor,
        attempts.stream()
            .map(
                attempt ->
                    new Protection.Target((Expr) attempt.stop().node(), attempt.load(), onFailure))
            .toList());
  }

  private static void markAfter(Editor editor, Stat last, List<Attempt> attempts, String code) {
    Tree tree = editor.tree();
    NoSafeEdit.unless(
        !(last instanceof Stat.Return)
            && !(last instanceof Stat.If)
            && tree.loopAround(last) == null
            && Nodes.contains(tree.block(last), attempts.get(0).statement()),
        "no one statement follows all the loads");
    editor.after(last, code);
  }

  /** Keeps the keys that failed in a table of the script that has the load and all the writes. */
  Patch withKeys(boolean kicks) {
    NoSafeEdit.unless(loads.size() == 1, "there are several loads, and no player to mark");
    Effect.Request load = loads.get(0);
    Attempt attempt =
        Attempt.of(analysis, load, stop -> !isShared(stop) && !isArgumentOfHelper(stop));
    Draft draft = new Draft();
    Editor editor = draft.in(load.site());
    Tree tree = editor.tree();
    List<Effect.Request> all = new ArrayList<>(writes);
    all.add(load);
    for (Effect.Request request : all) {
      Way.Stop own = ownStop(request);
      NoSafeEdit.unless(
          own.tree().equals(tree)
              && request.site().unit().equals(tree.unit())
              && Nodes.contains(own.node(), request.site().node()),
          "the load and the writes share neither a `Player` nor a script that knows the key");
    }
    Stat top =
        tree.statementIn(
            tree.outline().main().body(),
            all.stream()
                .map(request -> request.site().node())
                .min(Comparator.comparingInt(Node::start))
                .orElseThrow());
    Mark mark =
        new Mark(
            Mark.Kind.FAILED_KEYS,
            editor.names().variable(top, "loadFailed", "failedLoads"),
            editor.style());
    editor.paragraphBefore(
        top,
        Code.of(
            "-- The keys whose last load failed\nlocal $1$2 = {}",
            mark.name(),
            editor.style().typed("{ [any]: boolean? }")));
    String key = Keys.subject(editor, load, attempt.whole());
    PlayerRef player = PlayerRef.at(attempt.stop());
    String kick =
        !kicks
            ? ""
            : player == null
                ? Keys.kick(editor, load, attempt.whole())
                : PlayerRef.kick(player.text(), editor.style());
    if (attempt.isUnprotected()) {
      markAfter(
          editor,
          protect(editor, List.of(attempt), Code.lines(mark.set(key, "true"), kick)),
          List.of(attempt),
          mark.set(key, "nil"));
    } else {
      new Outcome(draft, attempt).record(mark, key, kick);
    }
    guard(
        draft,
        mark,
        List.of(attempt),
        false,
        (stop, at) -> {
          Effect.Request write =
              writes.stream()
                  .filter(one -> stop.site().contains(one.site()))
                  .findFirst()
                  .orElseThrow();
          try {
            return Keys.subject(editor, write, at);
          } catch (NoSafeEdit e) {
            return null;
          }
        });
    return draft.patch(summary(mark, kicks));
  }

  private void guard(
      Draft draft,
      Mark mark,
      List<Attempt> attempts,
      boolean guardsCallers,
      BiFunction<Way.Stop, Stat, @Nullable String> subject) {
    Map<Site, Guard> guards = new LinkedHashMap<>();
    for (Effect.Request write : writes) {
      Way.Stop stop = ownStop(write);
      if (guardsCallers) {
        stop =
            Way.to(write).stream()
                .filter(one -> hasPlayer(one) && !isArgumentOfHelper(one))
                .findFirst()
                .orElse(null);
        if (stop == null && write.trigger() == Trigger.EXPORT) {
          continue;
        }
      }
      Way.Stop found =
          NoSafeEdit.unlessPresent(stop, "a write has neither the player nor the key at hand");
      if (!attempts.stream()
          .filter(attempt -> attempt.load().addresses().stream().anyMatch(write::canReach))
          .allMatch(attempt -> rulesOut(attempt, found))) {
        guards
            .computeIfAbsent(
                new Site(found.site().unit(), found.function()),
                site -> new Guard(draft.in(site), found.function()))
            .add(found);
      }
    }
    guards.forEach(
        (function, guard) ->
            guard.apply(
                mark,
                attempts.stream().anyMatch(attempt -> function.contains(attempt.stop().site())),
                subject));
  }

  /** Whether a write in the loading function cannot follow a failure. */
  private static boolean rulesOut(Attempt attempt, Way.Stop write) {
    Variable success = attempt.success();
    return write.tree().equals(attempt.tree())
        && Nodes.same(write.function(), attempt.stop().function())
        && (attempt.isUnprotected()
            || write.node().start() <= attempt.stop().node().start()
            || (success != null
                && !new Branches(attempt.tree(), success).canRun(write.node(), false)));
  }

  private static String summary(Mark mark, boolean kicks) {
    return (kicks ? "kick a player whose load fails, and " : "")
        + (mark.kind() == Mark.Kind.LOADED
            ? "save only once `" + mark.name() + "` is set"
            : "skip the saves that `" + mark.name() + "` rules out");
  }
}
