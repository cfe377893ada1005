package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Gift;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Survey;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.game.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the game does when a server closes. */
public final class Shutdown {
  private static final Plan CLOSING =
      new Plan() {
        @Override
        public boolean defersExactly() {
          return true;
        }
      };

  private static final Plan SLOW_WRITES =
      new Plan() {
        @Override
        public boolean defersExactly() {
          return true;
        }

        @Override
        public boolean isPlayerAlone() {
          return true;
        }

        @Override
        public Outcome outcome(Operation operation, List<Address> addresses) {
          return operation.replaces() ? Outcome.HANGS : Outcome.SUCCEEDS;
        }
      };

  private final Flow flow;
  private final boolean hasUnknownCallback;
  private final Reachability reachability;
  private final List<CloseCallback> callbacks = new ArrayList<>();

  public Shutdown(World world, Survey survey, Reachability reachability) {
    this.reachability = reachability;
    flow = world.flow();
    hasUnknownCallback =
        survey.effects().stream().anyMatch(Effect.UnknownCloseCallback.class::isInstance);
    for (Entry entry : survey.entries()) {
      if (entry.trigger() == Trigger.CLOSE) {
        List<Effect> effects = new Walker(world, CLOSING).run(entry);
        callbacks.add(
            new CloseCallback(
                entry,
                effects,
                reachability.blocker(Context.of(entry)),
                pollsInVain(world, entry, effects)));
      }
    }
  }

  /**
   * Whether the loop that should wait for the writes of other threads ends while they are in
   * flight.
   */
  private static boolean pollsInVain(World world, Entry entry, List<Effect> effects) {
    if (!polls(effects)
        || effects.stream()
            .noneMatch(
                effect ->
                    effect instanceof Effect.Request && !effect.context().isInEntryThread())) {
      return false;
    }
    List<Effect> slow = new Walker(world, SLOW_WRITES).run(entry);
    return !polls(slow)
        && slow.stream().anyMatch(Effect.Request.class::isInstance)
        && slow.stream()
            .noneMatch(
                effect -> effect instanceof Effect.Request && effect.context().isInEntryThread());
  }

  private static boolean polls(List<Effect> effects) {
    return effects.stream()
        .anyMatch(
            effect ->
                effect instanceof Effect.Repeat
                    && effect.context().kind() != Context.Kind.EACH
                    && effect.context().isInEntryThread());
  }

  /** Every callback in the source, whether or not it is ever bound. */
  public List<CloseCallback> all() {
    return callbacks;
  }

  /** The callbacks that are bound on a server where a save is loaded. */
  public List<CloseCallback> bound(PlayerSave save) {
    boolean isSaveLive = reachability.isLive(save.loads().get(0).context().entry());
    List<CloseCallback> bound = new ArrayList<>();
    for (CloseCallback callback : callbacks) {
      if (callback.blocker() == null && (!isSaveLive || reachability.isLive(callback.entry()))) {
        bound.add(callback);
      }
    }
    return bound;
  }

  /** Why more may happen to a save at shutdown than {@link #bound} shows. */
  public @Nullable String unknown(PlayerSave save) {
    for (CloseCallback callback : bound(save)) {
      if (callback.unknown() != null) {
        return callback.unknown();
      }
    }
    for (CloseCallback callback : callbacks) {
      boolean helps = callback.writeOf(save) != null || callback.holdsServerFor(save);
      if (helps
          && callback.blocker() == null
          && !reachability.isLive(callback.entry())
          && reachability.canBeLive(callback.entry())) {
        return "a BindToClose callback stands in code that only a missing module could start";
      }
    }
    if (hasUnknownCallback) {
      return "BindToClose is given a function whose code is not in the game";
    }
    return unseenWriter(save, "BindToClose");
  }

  /**
   * Why code that was not read may write a save: it is given the means, or mentions one of some
   * names.
   */
  public @Nullable String unseenWriter(PlayerSave save, String... names) {
    for (Gift gift : flow.gifts()) {
      if (canWrite(gift.given(), save)) {
        return "`"
            + Patterns.display(gift.module())
            + "`, a module that is missing or does not parse, is given the means to write this save";
      }
    }
    for (Script script : flow.program().unparsed()) {
      String text = script.file().text();
      for (String name : names) {
        if (text.contains(name)) {
          return "`"
              + script.file().path().getFileName()
              + "` mentions "
              + name
              + ", and does not parse";
        }
      }
    }
    return null;
  }

  /** Whether a thing is the save's store, a function that writes it, or the module of one. */
  private static boolean canWrite(Thing thing, PlayerSave save) {
    if (thing instanceof Thing.Store store) {
      return Objects.equals(store.opening(), save.address().opening());
    }
    Site module = thing instanceof TableThing table && table.isModule() ? table.site() : null;
    for (Effect.Request write : save.writes()) {
      for (Context link : write.context().chain()) {
        FunctionThing function = link.function();
        boolean isHandler =
            function == write.context().entry().function()
                && write.trigger() != Trigger.LEAVE
                && write.trigger() != Trigger.EXPORT;
        if (function != null
            && !isHandler
            && (function == thing || (module != null && module.unit() == function.unit()))) {
          return true;
        }
      }
    }
    return false;
  }
}
