package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The records that may be player saves, as far as their requests tell without a walk. */
final class Candidates {
  private static final int MAX_CANDIDATES = 4;
  private static final int MAX_JOINS = 6;

  private Candidates() {}

  /** The distinct places that are read for a player, the most exactly known first. */
  static List<Address> playerAddresses(List<Effect.Request> requests) {
    List<Address> exact = new ArrayList<>();
    List<Address> vague = new ArrayList<>();
    for (Effect.Request request : requests) {
      for (Address address :
          request.operation().reads() ? request.addresses() : List.<Address>of()) {
        if (address.namesPlayer()) {
          (address.key().contains(Patterns.UNKNOWN) ? vague : exact).add(address);
        } else if (Saves.isOnArrival(request)
            && Marks.has(request.keyMarks(), Marks.USER)
            && address.key().equals(Patterns.UNKNOWN)) {
          vague.add(address);
        } else if (isNameless(address) && isWrittenOnLeave(address, requests)) {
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

  /**
   * A class may keep its store in a field, so that only a full walk sees that it is named after the
   * player.
   */
  static boolean isNameless(Address address) {
    return address.name().equals(Patterns.UNKNOWN) && Patterns.isConstant(address.key());
  }

  private static boolean isWrittenOnLeave(Address address, List<Effect.Request> requests) {
    for (Effect.Request write : requests) {
      if (write.trigger() == Trigger.LEAVE && write.writes(address)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The ways in which a record may be a player save: each with the reads that would start a visit.
   */
  static List<PlayerSave> at(
      Address address, List<Effect.Request> requests, Reachability reachability) {
    List<Effect.Request> reads = new ArrayList<>();
    List<Effect.Request> writes = new ArrayList<>();
    for (Effect.Request request : requests) {
      if (request.canReach(address) && reachability.blocker(request.context()) == null) {
        if (request.operation().reads()) {
          reads.add(request);
        }
        if (request.operation().replaces()) {
          writes.add(request);
        }
      }
    }
    boolean hasPlainLoad = false;
    for (Effect.Request read : reads) {
      hasPlainLoad = hasPlainLoad || (Saves.isOnArrival(read) && !isGuessedOnJoin(read));
    }
    if (hasPlainLoad) {
      reads.removeIf(Candidates::isGuessedOnJoin);
      writes.removeIf(Candidates::isGuessedOnJoin);
    }
    writes.sort(Effect.Request.SHORTEST_FIRST);
    List<PlayerSave> candidates = new ArrayList<>();
    for (List<Effect.Request> loads : loadGroups(reads)) {
      PlayerSave loaded = new PlayerSave(address, loads, List.of());
      List<Effect.Request> saving = new ArrayList<>(writes);
      Map<Context, Context> loaders = loadersOf(loads.get(0), reads);
      saving.removeIf(
          write -> !loaded.isSavedBy(write) || isPartOfLateLoad(write, loads.get(0), loaders));
      if (!saving.isEmpty()) {
        candidates.add(new PlayerSave(address, loads, saving));
      }
    }
    return candidates;
  }

  /**
   * Whether a join gets to a request only by calling {@code service[name]}, which a walk takes for
   * any method at all.
   */
  private static boolean isGuessedOnJoin(Effect.Request request) {
    for (Context link = request.trigger() == Trigger.JOIN ? request.context() : null;
        link != null;
        link = link.parent()) {
      if (link.kind() == Context.Kind.CALL && link.site().node() instanceof Expr.Call call) {
        Outline outline = link.site().outline();
        Variable alias = outline.variable(call.callee());
        Expr callee = alias == null ? call.callee() : alias.definition();
        if (callee != null
            && Expr.ungrouped(callee) instanceof Expr.Index method
            && outline.memberName(method) == null) {
          return true;
        }
      }
    }
    return false;
  }

  /** All reads on arrival together. Without any, those of each remote or export by themselves. */
  private static List<List<Effect.Request>> loadGroups(List<Effect.Request> reads) {
    List<Effect.Request> onArrival = new ArrayList<>();
    Map<FunctionThing, List<Effect.Request>> onDemand = new LinkedHashMap<>();
    for (Effect.Request read : reads) {
      switch (read.trigger()) {
        case JOIN, CHARACTER -> onArrival.add(read);
        case REMOTE, EVENT, CHANGE, EXPORT ->
            onDemand
                .computeIfAbsent(read.context().entry().function(), unused -> new ArrayList<>())
                .add(read);
        default -> {}
      }
    }
    // A join may first write out an earlier visit, with the same update that leaving makes.
    onArrival.sort(
        (first, second) ->
            Boolean.compare(isMadeOnLeave(first, reads), isMadeOnLeave(second, reads)));
    List<List<Effect.Request>> groups =
        new ArrayList<>(onArrival.isEmpty() ? onDemand.values() : List.of(nearest(onArrival)));
    groups.sort((first, second) -> unlikeliness(first.get(0)) - unlikeliness(second.get(0)));
    return groups.subList(0, Math.min(groups.size(), MAX_CANDIDATES));
  }

  /**
   * Where a getter loads on first use, any join handler of the game can lead to the load. Past a
   * few, the nearest stands for them all.
   */
  private static List<Effect.Request> nearest(List<Effect.Request> loads) {
    List<Effect.Request> byDistance = new ArrayList<>(loads);
    byDistance.sort((first, second) -> distance(first) - distance(second));
    Set<FunctionThing> joins = new HashSet<>();
    for (Effect.Request load : byDistance) {
      joins.add(joinOf(load));
    }
    if (joins.size() <= MAX_JOINS) {
      return loads;
    }
    FunctionThing join = joinOf(byDistance.get(0));
    byDistance.removeIf(load -> joinOf(load) != join);
    return byDistance;
  }

  private static FunctionThing joinOf(Effect.Request load) {
    return Route.outermostHandler(load.context().entry()).function();
  }

  /** A handler in the script that makes the read is nearer than any other. */
  private static int distance(Effect.Request load) {
    return load.context().depth() + (joinOf(load).unit() == load.site().unit() ? 0 : 1000);
  }

  private static boolean isMadeOnLeave(Effect.Request update, List<Effect.Request> requests) {
    for (Effect.Request other : requests) {
      if (other.operation() == Operation.UPDATE
          && other.trigger() == Trigger.LEAVE
          && other.site().equals(update.site())
          && other.transform().equals(update.transform())) {
        return true;
      }
    }
    return false;
  }

  /** The calls, from anywhere, of the function that makes a load. */
  private static Map<Context, Context> loadersOf(Effect.Request load, List<Effect.Request> reads) {
    Map<Context, Context> threads = new HashMap<>();
    for (Effect.Request read : reads) {
      Context loader = read.site().equals(load.site()) ? namedCallAround(read) : null;
      if (loader != null && loader.depth() > 1) {
        threads.put(loader, read.context().thread());
      }
    }
    return threads;
  }

  /**
   * A getter that loads on first use may write what it has migrated. That saves no play.
   *
   * @param loaders each call of the loading function, with the thread in which it reads
   */
  private static boolean isPartOfLateLoad(
      Effect.Request write, Effect.Request load, Map<Context, Context> loaders) {
    Context context = write.context();
    if (context.entry() == load.context().entry() || write.site().equals(load.site())) {
      return false;
    }
    for (Context link = context; link != null; link = link.parent()) {
      if (loaders.get(link) == context.thread()
          && context.inThread(Context.Kind.LOOP) == link.inThread(Context.Kind.LOOP)) {
        return true;
      }
    }
    return false;
  }

  /** The call of the named function that a request is written in. */
  private static @Nullable Context namedCallAround(Effect.Request request) {
    for (Context link = request.context(); link != null; link = link.parent()) {
      FunctionThing function = link.function();
      if (function != null && function.name() != null && function.site().contains(request.site())) {
        return link;
      }
    }
    return null;
  }

  private static int unlikeliness(Effect.Request load) {
    return (load.operation() == Operation.GET ? 0 : 2) + (load.trigger() == Trigger.EXPORT ? 1 : 0);
  }
}
