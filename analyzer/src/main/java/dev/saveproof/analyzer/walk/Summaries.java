package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Local;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What skimming found in a function, kept for the next call with like arguments. That call gets the
 * same requests, under its own context, without walking the function or anything below it again.
 */
final class Summaries {
  /** The effects stand below {@code caller}, the context in which the call was made. */
  private record Summary(Context caller, List<Effect> effects, Values results) {}

  private static final int MAX_EXACT_CALLS = 8;

  /** Past this much work, a call that recursion cut short is better reused than walked again. */
  private static final int COSTLY = 1_000;

  /** A function that was that costly this often is part of a tangle, whatever its arguments. */
  private static final int MAX_COSTLY_WALKS = 2;

  private final Map<FunctionThing, List<Summary>> costly = new HashMap<>();
  private final Map<List<Object>, Integer> likeCalls = new HashMap<>();
  private final Map<List<Object>, Summary> summaries = new HashMap<>();

  Values call(
      Walker walker, Atom.Closure closure, Values arguments, Site site, Supplier<Values> walk) {
    List<Object> frames = new ArrayList<>();
    List<Object> key = key(walker, closure, arguments, frames);
    // The same function with other variables around it is another call, the first few times.
    if (likeCalls.merge(List.copyOf(key), 1, Integer::sum) <= MAX_EXACT_CALLS) {
      key.addAll(frames);
    }
    Summary known = summaries.get(key);
    List<Summary> tangled = costly.getOrDefault(closure.function(), List.of());
    if (known == null && tangled.size() >= MAX_COSTLY_WALKS && arguments.functions().isEmpty()) {
      known = tangled.get(0);
    }
    if (known != null) {
      replay(known, walker, site);
      return known.results();
    }
    Context caller = walker.context;
    int from = walker.effects.size();
    int cuts = walker.cuts;
    long work = walker.world.work;
    int mark = walker.memory.mark();
    Values results = walk.get();
    walker.memory.keep(mark); // A skimming walk allows for other values in memory anyway.
    List<Effect> found = walker.effects.subList(from, walker.effects.size());
    boolean isWhole = walker.cuts == cuts && !recursesInto(caller, found);
    List<Effect> kept = distinct(found, caller);
    found.clear();
    found.addAll(kept);
    if (walker.isAlive && (isWhole || walker.world.work - work > COSTLY)) {
      kept.removeIf(
          effect ->
              !(effect instanceof Effect.Request
                  || effect instanceof Effect.Reached
                  || (effect instanceof Effect.Repeat
                      && effect.context().depth() > caller.depth())));
      Summary summary = new Summary(caller, kept, results);
      summaries.put(key, summary);
      if (!isWhole && arguments.functions().isEmpty()) {
        costly.computeIfAbsent(closure.function(), unused -> new ArrayList<>()).add(summary);
      }
    }
    return results;
  }

  private static boolean recursesInto(Context caller, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Repeat && effect.context().depth() <= caller.depth()) {
        return true;
      }
    }
    return false;
  }

  private static List<Object> key(
      Walker walker, Atom.Closure closure, Values arguments, List<Object> frames) {
    List<Object> key =
        new ArrayList<>(List.of(closure.function(), walker.context.loopMarks() != 0));
    frames.add(closure.parent() == null ? closure.function() : closure.parent());
    frames.add(walker.context.loopMarks());
    addCaptured(walker, closure, key);
    for (int i = 0; i < arguments.size(); i++) {
      key.add(arguments.get(i).marks() & (Marks.LOOPS | Marks.USER));
      for (Atom atom : arguments.get(i).atoms()) {
        if (atom instanceof Atom.Closure callback) {
          key.add(callback.function());
          addCaptured(walker, callback, key);
          frames.add(callback.parent() == null ? callback.function() : callback.parent());
        } else {
          key.add(describe(walker, atom));
        }
      }
    }
    return key;
  }

  /**
   * A wrapper's inner function makes its request with whatever store, key and transform the wrapper
   * was given.
   */
  private static void addCaptured(Walker walker, Atom.Closure closure, List<Object> key) {
    Frame outer = closure.parent();
    for (Local parameter :
        outer == null ? List.<Local>of() : outer.function().syntax().parameters()) {
      Value given =
          Objects.requireNonNull(outer).constant(outer.unit().outline().variable(parameter));
      for (Atom atom : given == null ? List.<Atom>of() : given.atoms()) {
        if (atom instanceof Atom.Closure function) {
          key.add(function.function());
        } else if (atom instanceof Atom.Text || atom instanceof Atom.Store) {
          key.add(describe(walker, atom));
        }
      }
    }
  }

  private static Object describe(Walker walker, Atom atom) {
    if (atom instanceof Atom.Text text) {
      return text.pattern();
    }
    if (atom instanceof Atom.Store store) {
      return store.address().name() + store.address().scope() + store.address().isOrdered();
    }
    if (atom instanceof Atom.Named named) {
      return named.thing() instanceof Thing.RequestMethod method
          ? method.operation()
          : Atom.Basic.SOME;
    }
    if (atom instanceof Obj obj) {
      return walker.memory.owns(obj) ? obj.identity() : obj;
    }
    return atom instanceof Atom.Basic ? atom : Atom.Basic.SOME;
  }

  /** One of each kind of effect, so that the list stays in proportion to the code. */
  private static List<Effect> distinct(List<Effect> effects, Context caller) {
    List<Effect> kept = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    Set<Context> recursions = new HashSet<>();
    for (Effect effect : effects) {
      if (effect instanceof Effect.Repeat) {
        recursions.add(effect.context());
      }
    }
    for (Effect effect : effects) {
      boolean isLoopTurn =
          effect instanceof Effect.Repeat && effect.context().kind() != Context.Kind.CALL;
      if (!isLoopTurn
          && !(effect instanceof Effect.Comparison)
          && seen.add(kindOf(effect, caller, recursions))) {
        kept.add(effect);
      }
    }
    return kept;
  }

  /**
   * What it does, how it is protected, and the outermost loop of each kind around it, recursion
   * included.
   */
  private static List<Object> kindOf(Effect effect, Context caller, Set<Context> recursions) {
    List<Object> kind = new ArrayList<>(List.of(effect.site(), effect.getClass()));
    if (effect instanceof Effect.Request request) {
      kind.add(request.operation());
      kind.add(request.transform());
      for (Address address : request.addresses()) {
        kind.add(address.name() + address.scope() + address.key());
      }
    }
    Site[] loops = new Site[3];
    boolean isSettled = false;
    for (Context link = effect.context();
        link != null && link.depth() > caller.depth();
        link = link.parent()) {
      if (link.kind() == Context.Kind.LOOP || link.kind() == Context.Kind.EACH) {
        loops[link.kind() == Context.Kind.LOOP ? 0 : 1] = link.site();
      } else if (recursions.contains(link)) {
        loops[2] = link.site();
      } else if (link.kind() != Context.Kind.CALL && !isSettled) {
        isSettled = link.kind() != Context.Kind.TRANSFORM;
        kind.add(isSettled ? link.kind() : link.site());
      }
    }
    if (effect instanceof Effect.Request) {
      kind.add(Arrays.asList(loops));
    }
    return kind;
  }

  private static void replay(Summary summary, Walker walker, Site site) {
    Map<Context, Context> moved = new HashMap<>();
    moved.put(summary.caller(), walker.context);
    for (Effect effect : summary.effects()) {
      Context context = move(effect.context(), summary.caller(), site, moved);
      walker.emit(
          effect instanceof Effect.Request request
              ? request.in(context)
              : effect instanceof Effect.Reached
                  ? new Effect.Reached(context, effect.site())
                  : new Effect.Repeat(context, effect.site()));
    }
    walker.spend(moved.size());
  }

  private static Context move(
      Context link, Context caller, Site site, Map<Context, Context> moved) {
    Context copy = moved.get(link);
    if (copy == null) {
      Context parent = Objects.requireNonNull(link.parent());
      copy = link.under(move(parent, caller, site, moved), parent == caller ? site : link.site());
      moved.put(link, copy);
    }
    return copy;
  }
}
