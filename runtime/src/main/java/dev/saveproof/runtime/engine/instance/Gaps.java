package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.LuauError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to do when a script looks for a child that is not there. Most of a game's content is
 * only in its place file, so the child is made up, unless scripts are known to create it.
 */
final class Gaps {
  private static final double MOMENT = 0.2;
  private static final double MOMENT_FOR_PLAYERS = 6;

  /** By then, whichever script would create a shared child is waiting for this one. */
  private static final double PATIENCE = 8;

  /** Enough plots, pads or spawn points for every simulated player. */
  private static final int SPOTS_IN_WORKSPACE = 50;

  private static final int MAX_SAMPLE_DEPTH = 2;

  private Gaps() {}

  /** {@code parent.name}, where that is neither a member nor a real child. */
  static @Nullable Object index(Instance parent, String name) {
    Placeholder known = parent.children().invented(name);
    if (known == null && mayInvent(parent, name) && PlaceholderMembers.isWellKnown(name)) {
      parent.server().scheduler().metGap();
      return PlaceholderMembers.wellKnown(parent, name);
    } else if (known != null || mayInvent(parent, name)) {
      return Placeholder.under(parent, name);
    }
    throw new LuauError(
        name
            + " is not a valid member of "
            + parent.className()
            + " \""
            + parent.fullName()
            + "\"");
  }

  /** {@code FindFirstChild}, where there is no real child. */
  static @Nullable Instance find(Instance parent, String name) {
    if (parent.isScriptMade() || parent.className().equals("Player")) {
      return parent.children().invented(name);
    }
    parent.server().scheduler().metGap();
    boolean isGenerous = parent.server().world().conditions().isGenerous();
    return isGenerous && mayInvent(parent, name) && !isKnownToBeMade(parent, name)
        ? Placeholder.under(parent, name)
        : parent.children().invented(name);
  }

  /** {@code GetChildren}. */
  static List<Instance> listed(Instance parent) {
    List<Instance> children = new ArrayList<>(parent.children().all());
    if (children.isEmpty() && !parent.isScriptMade()) {
      parent.server().scheduler().metGap();
    }
    boolean isEmptyInFiles = children.isEmpty() && parent.node() != null && parent.isA("Folder");
    if (parent instanceof Placeholder || isEmptyInFiles) {
      children.addAll(samples(parent));
    }
    return children;
  }

  /** What is made up, if anything is, so that a loop has something to visit. */
  static List<Instance> samples(Instance parent) {
    int depth = Placeholder.sampleDepthOf(parent);
    if (!parent.server().world().conditions().isGenerous() || depth == MAX_SAMPLE_DEPTH) {
      return List.of();
    }
    int count = depth == 0 && isInWorkspace(parent) ? SPOTS_IN_WORKSPACE : 1;
    return IntStream.rangeClosed(1, count)
        .<Instance>mapToObj(i -> Placeholder.sample(parent, parent.name() + i))
        .toList();
  }

  private static boolean isInWorkspace(Instance instance) {
    return instance.isDescendantOf(instance.server().dataModel().service("Workspace"));
  }

  /** {@code WaitForChild}, where there is no real child. */
  static @Nullable Object await(Args args, Instance parent, String name, double timeout) {
    Server server = parent.server();
    boolean mayInvent = mayInvent(parent, name);
    double grace = mayInvent ? grace(parent, name) : Double.POSITIVE_INFINITY;
    if (grace == 0 || parent.children().invented(name) != null) {
      return Placeholder.under(parent, name);
    }
    Object pending = args.suspend();
    Coroutine thread = args.coroutine();
    long turn = thread.turns();
    parent.signal("child " + name).connect(thread, true);
    if (Double.isFinite(Math.min(grace, timeout))) {
      server.after(
          Math.min(grace, timeout),
          () -> {
            if (thread.turns() == turn) {
              Object child = mayInvent ? Placeholder.under(parent, name) : null;
              parent.signal("child " + name).disconnect(thread);
              server.scheduler().resume(thread, child);
            }
          });
    }
    return pending;
  }

  private static double grace(Instance parent, String name) {
    if (isKnownToBeMade(parent, name)) {
      return PATIENCE;
    } else if (parent instanceof Placeholder || parent.server().world().conditions().isSurveyed()) {
      return 0;
    }
    return parent.owner() != null ? MOMENT_FOR_PLAYERS : MOMENT;
  }

  /** Remembers that a script made this child, and lets go the threads that wait for it. */
  static void childAppeared(Instance parent, Instance child) {
    parent.server().world().noteScriptMade(key(parent, child.name()));
    Signal waiting = parent.connected("child " + child.name());
    if (waiting != null) {
      waiting.fireDeferred(child);
    }
  }

  private static boolean mayInvent(Instance parent, String name) {
    if (User.namedBy(name) != null
        || parent.isDestroyed()
        || parent.className().equals("Players")) {
      return false;
    } else if (parent.owner() != null) {
      return !parent.isScriptMade() && !isKnownToBeMade(parent, name);
    }
    // A script may make a folder only as a fallback for the one in the place.
    return !parent.isScriptMade() || parent.parent() != null;
  }

  private static boolean isKnownToBeMade(Instance parent, String name) {
    return parent.server().world().conditions().scriptMade().contains(key(parent, name));
  }

  static String key(Instance parent, String name) {
    return (User.namedBy(parent.name()) == null ? parent.name() : parent.className()) + "/" + name;
  }
}
