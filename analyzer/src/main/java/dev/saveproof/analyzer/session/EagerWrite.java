package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Timers;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A write that follows each change, touch, frame or call of a client, with nothing to limit its
 * rate.
 *
 * @param start the handler, or the loop that goes round once a frame
 */
public record EagerWrite(Context start, Effect.Request write) {
  /** Where the handler is connected; or written, if a helper in another script connects it. */
  public Site site() {
    Site handler = start.entry().function().site();
    return start.parent() == null && handler.unit() != start.site().unit() ? handler : start.site();
  }

  public static List<EagerWrite> all(Analysis analysis) {
    List<EagerWrite> found = new ArrayList<>();
    Set<List<Object>> tried = new HashSet<>();
    boolean isAnyLive = false;
    for (Effect.Request request : analysis.requests()) {
      isAnyLive |= analysis.reachability().isLive(request.context().entry());
    }
    for (Effect.Request request : analysis.requests()) {
      Context start = request.operation().changesStore() ? startOf(analysis, request) : null;
      if (start != null
          && start.entry().function().unit().script().file().ownership() == SourceFile.Ownership.OWN
          && tried.add(List.of(start.site(), start.entry().function()))
          && (!isAnyLive
              || isRemoteMethod(start.entry())
              || analysis.reachability().canBeLive(start.entry()))
          && analysis.reachability().blocker(start) == null) {
        Effect.Request write = unlimitedWrite(analysis, start);
        if (write != null) {
          found.add(new EagerWrite(write.context().chain().get(start.depth()), write));
        }
      }
    }
    return found;
  }

  private static boolean isRemoteMethod(Entry entry) {
    return entry.trigger() == Trigger.REMOTE && entry.origin() == null;
  }

  private static @Nullable Context startOf(Analysis analysis, Effect.Request write) {
    Context entry = write.context().chain().get(0);
    Context timer = analysis.timers().timerOf(write);
    if (timer != null && timer != entry) {
      return timer.kind() == Context.Kind.LOOP
              && waitsOnlyForFrames(timer, analysis.timers().walk(timer, write))
          ? timer
          : null;
    }
    boolean isOnce =
        entry.site().node() instanceof Expr.MethodCall connect && connect.name().equals("Once");
    return switch (write.trigger()) {
      case CHANGE, REMOTE, FRAME -> isOnce ? null : entry;
      case EVENT -> !isOnce && isClick(entry) ? entry : null;
      default -> null;
    };
  }

  /** A client fires a click detector as freely as a remote. */
  private static boolean isClick(Context entry) {
    return Syntax.signalOf(entry.site().node()).equals("MouseClick");
  }

  private static boolean waitsOnlyForFrames(Context timer, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Yield wait
          && wait.cause() != Effect.Yield.Cause.CHILD
          && (wait.seconds() != 0 || Timers.countsFrames(wait, timer.site(), effects))) {
        return false;
      }
    }
    return true;
  }

  /** A write that one call makes with no gate before it, and that the next call makes again. */
  private static Effect.@Nullable Request unlimitedWrite(Analysis analysis, Context start) {
    Gates first = new Gates(analysis.world());
    List<Effect.Request> writes = unlimitedWrites(analysis, first, start);
    Gates second = writes.isEmpty() ? null : first.next();
    if (second != null) {
      writes = unlimitedWrites(analysis, second, start);
    }
    return writes.isEmpty() ? null : writes.get(0);
  }

  private static List<Effect.Request> unlimitedWrites(
      Analysis analysis, Gates gates, Context start) {
    List<Effect> effects =
        new Walker(analysis.world(), gates).run(withMarkedArguments(analysis.world(), start));
    List<Effect.Request> writes = new ArrayList<>();
    for (Effect effect : effects) {
      if (effect instanceof Effect.Request write
          && write.operation().changesStore()
          && (write.storesValue() || !write.operation().replaces())
          && !gates.limits(write)
          && !isInInnerTimer(write, start, effects)
          && !isLoad(analysis, write)) {
        writes.add(write);
      }
    }
    return writes;
  }

  private static Context withMarkedArguments(World world, Context start) {
    Entry entry = start.entry();
    if (start.parent() != null || entry.origin() == null || entry.trigger() == Trigger.FRAME) {
      return start;
    }
    Values given =
        Values.unknown(Gates.GIVEN | (entry.trigger() == Trigger.CHANGE ? Marks.MEMORY : 0));
    return Context.of(
        World.withArguments(
            entry, entry.trigger() == Trigger.REMOTE ? given.after(world.player()) : given));
  }

  /** Whether the handler only starts a loop, or a worker, that writes at a pace of its own. */
  private static boolean isInInnerTimer(Effect.Request write, Context start, List<Effect> effects) {
    for (Context link : write.context().chain()) {
      if (link.kind() == Context.Kind.LOOP
          && !link.site().equals(start.site())
          && Effects.repeats(link.site(), effects)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isLoad(Analysis analysis, Effect.Request write) {
    for (PlayerSave save : analysis.playerSaves()) {
      if (write.canReach(save.address())
          && write.operation().replaces()
          && !save.isSavedBy(write)) {
        return true;
      }
    }
    return false;
  }
}
