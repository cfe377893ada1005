package dev.saveproof.runtime.engine.instance;

import dev.saveproof.game.GameNode;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Stacks;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Operator;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands for something that only the place file holds, or for a module that is not on disk. It can
 * be indexed, called, connected to and computed with, and is empty when iterated.
 */
public final class Placeholder extends Instance {
  static final HostFunction CALL = new HostFunction("", Placeholder::call);
  private static final HostFunction NO_MORE = new HostFunction("next", args -> null);
  private static final Set<String> NEVER =
      Set.of("Player", "Script", "LocalScript", "ModuleScript", "LuaSourceContainer", "BaseScript");

  private int sampleDepth;

  Placeholder(Server server, String name, @Nullable GameNode node) {
    super(server, "Instance", name, node, false);
  }

  /** One that has no place in the tree. */
  public static Placeholder loose(Server server, String name) {
    server.scheduler().metGap();
    return new Placeholder(server, name, null);
  }

  /** A function that is handed over is never called, which may hide a part of the saving. */
  private static Object call(Args args) {
    Instance callee = Instance.self(args);
    Server server = callee.server();
    if (Stream.of(args.from(1)).anyMatch(Closure.class::isInstance)) {
      String text = "a function is handed to " + callee.fullName() + ", which is not on disk";
      server
          .world()
          .journal()
          .note(server, Journal.Topic.GAP_ERROR, null, text, Stacks.current(args.vm()));
    }
    return loose(server, callee.name());
  }

  /** The made-up child of this name, which is the same one each time. */
  static Placeholder under(Instance parent, String name) {
    parent.server().scheduler().metGap();
    Placeholder child = parent.children().invented(name);
    if (child == null) {
      parent.server().scheduler().madeUp();
      child = new Placeholder(parent.server(), name, null);
      child.sampleDepth = sampleDepthOf(parent);
      parent.children().addInvented(child);
      parent.server().world().noteInvented(Gaps.key(parent, name));
    }
    return child;
  }

  /** A child made up so that a loop has something to visit. */
  static Placeholder sample(Instance parent, String name) {
    Placeholder child = under(parent, name);
    child.sampleDepth = sampleDepthOf(parent) + 1;
    return child;
  }

  /** How many samples are among an Instance and its ancestors. */
  static int sampleDepthOf(Instance instance) {
    return instance instanceof Placeholder gap ? gap.sampleDepth : 0;
  }

  @Override
  public boolean isA(String className) {
    return !NEVER.contains(className);
  }

  @Override
  public boolean holdsValue() {
    return properties().containsKey("Value");
  }

  @Override
  public @Nullable Object index(Vm vm, @Nullable Object key) {
    server().scheduler().metGap();
    if (key instanceof String) {
      return super.index(vm, key);
    }
    return under(this, vm.describe(key));
  }

  @Override
  public void setIndex(Vm vm, @Nullable Object key, @Nullable Object value) {
    super.setIndex(vm, key instanceof String ? key : vm.describe(key), value);
  }

  @Override
  public LuauFunction callHandler(Vm vm) {
    return CALL;
  }

  @Override
  public @Nullable Object[] iterate(Vm vm) {
    return Values.of(NO_MORE, null, null);
  }

  @Override
  public @Nullable Table asTable(Vm vm) {
    return server().world().takesGapsForTables() ? vm.newTable() : null;
  }

  @Override
  public @Nullable Object arithmetic(
      Vm vm, Operator operator, @Nullable Object left, @Nullable Object right) {
    server().scheduler().metGap();
    if (operator == Operator.CONCAT) {
      return vm.describe(left) + vm.describe(right);
    }
    Object other = left instanceof Placeholder ? right : left;
    return other == null ? this : other;
  }

  @Override
  public boolean less(Vm vm, @Nullable Object left, @Nullable Object right, boolean orEqual) {
    server().scheduler().metGap();
    return false;
  }

  @Override
  public Object length(Vm vm) {
    return 0.0;
  }
}
