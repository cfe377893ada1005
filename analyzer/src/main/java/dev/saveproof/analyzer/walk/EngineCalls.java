package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.platform.Yielding;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import java.util.function.Consumer;
import java.util.function.Function;

/** Walks one method call on an instance, a signal, a string, or something unknown. */
final class EngineCalls {
  private final Walker walker;
  private final Site site;

  EngineCalls(Walker walker, Site site) {
    this.walker = walker;
    this.site = site;
  }

  /** What the engine passes to a handler. */
  static Values argumentsOf(Trigger trigger, World world) {
    return switch (trigger) {
      case JOIN, LEAVE, REMOTE -> Values.unknown(0).after(world.player);
      case FRAME -> Values.all(Value.SOME.marked(Marks.CLOCK));
      case CLOSE -> Values.of(Value.of(world.closeReason));
      case CHANGE -> Values.unknown(Marks.MEMORY);
      default -> Values.unknown(0);
    };
  }

  Values call(Value receiver, String name, Values arguments) {
    Values assumed = walker.plan.standIn(new Call(site, receiver, name, arguments));
    if (assumed != null) {
      return assumed;
    }
    Value first = arguments.first();
    Instances instances = walker.instances;
    return switch (Method.named(name)) {
      case GET_SERVICE -> Values.of(Value.of(walker.world.game.placeholder(first.pattern())));
      case FIND_CHILD -> ask(receiver, parent -> instances.child(parent, first.pattern()));
      case WAIT_FOR_CHILD -> waitForChild(receiver, arguments);
      case CHILDREN, DESCENDANTS ->
          walker.plan.isServerEmpty() && receiver.is(walker.world.players)
              ? allPlayers()
              : Values.of(
                  walker.heap.list(site, ask(receiver, instances::children).first().truthy()));
      case CLONE -> Values.of(copyOf(receiver));
      case DESTROY ->
          tell(receiver, instance -> instances.set(instance, "Parent", Value.NIL, site));
      case GET_ATTRIBUTE ->
          ask(receiver, instance -> instances.attribute(instance, first.pattern()));
      case SET_ATTRIBUTE -> put(receiver, Location.attributeKey(first.pattern()), arguments.get(1));
      case ADD_TAG -> put(tagged(receiver, arguments), Location.tagKey(tag(arguments)), Value.TRUE);
      case REMOVE_TAG ->
          put(tagged(receiver, arguments), Location.tagKey(tag(arguments)), Value.NIL);
      case HAS_TAG ->
          ask(tagged(receiver, arguments), instance -> instances.hasTag(instance, tag(arguments)));
      case CHANGE_SIGNAL -> Values.of(Value.of(changeSignal(receiver, name, first)));
      case ALL_PLAYERS -> allPlayers();
      case FIND_PLAYER ->
          Values.of(instances.whilePresent(walker.world.player).marked(first.marks()));
      case KICK -> {
        walker.emit(new Effect.Kick(walker.context, site));
        yield Values.NONE;
      }
      case CONNECT -> connect(receiver, first);
      case DISCONNECT -> put(receiver, Walker.CONNECTED, Value.FALSE);
      case AWAIT_SIGNAL -> awaitSignal(receiver);
      case FIRE -> fire(arguments);
      case INVOKE -> invokeBindable(arguments);
      case BIND_TO_CLOSE -> {
        if (!first.has(Atom.Closure.class) && first.canBeTruthy()) {
          walker.emit(new Effect.UnknownCloseCallback(walker.context, site));
        }
        yield bind(Trigger.CLOSE, first);
      }
      case BIND_RECEIPTS -> bind(Trigger.RECEIPT, arguments.get(1));
      case STORE -> open(false, arguments);
      case ORDERED_STORE -> open(true, arguments);
      case MEMORY_STORE -> Values.of(Value.of(walker.world.game.placeholder(name)));
      case BUDGET -> Values.of(Value.SOME.marked(Marks.BUDGET));
      case IS_OFFLINE -> Values.of(Value.FALSE.marked(Marks.ENVIRONMENT));
      case IS_LIVE -> Values.of(Value.TRUE.marked(Marks.ENVIRONMENT));
      case CLOCK -> Values.of(Value.SOME.marked(Marks.CLOCK));
      case NEW_GUID -> Values.of(Instances.GUID);
      case ENCODE -> Values.of(Value.SOME.marked(walker.memory.deepMarks(first)));
      case DECODE ->
          walker.heap.canIndex(first) ? Values.of(Value.SOME.marked(first.marks())) : Values.NONE;
      case SEND -> Values.NONE;
      case FIND_ANCESTOR -> Values.unknown(0);
      case OTHER -> other(receiver, name, arguments);
    };
  }

  private Values allPlayers() {
    return Values.of(walker.heap.list(site, walker.instances.children(walker.world.players)));
  }

  private Values ask(Value receiver, Function<Obj, Value> question) {
    Value answer = Value.NONE.marked(receiver.marks());
    for (Atom atom : receiver.truthy().atoms()) {
      answer =
          answer.or(
              atom instanceof Obj obj && obj.isInstance()
                  ? question.apply(obj)
                  : Value.UNKNOWN.marked(Marks.MEMORY));
    }
    return Values.of(answer.isNone() ? Value.UNKNOWN : answer);
  }

  private static Values tell(Value receiver, Consumer<Obj> order) {
    for (Atom atom : receiver.atoms()) {
      if (atom instanceof Obj obj && obj.isInstance()) {
        order.accept(obj);
      }
    }
    return Values.NONE;
  }

  private Values put(Value receiver, String key, Value value) {
    if (receiver.isVague()) {
      walker.plan.onEscape(Values.of(value));
    }
    return tell(
        receiver,
        instance -> walker.heap.put(instance, key, value, site, !key.contains(Patterns.UNKNOWN)));
  }

  /** CollectionService takes the instance as an argument. */
  private static Value tagged(Value receiver, Values arguments) {
    return arguments.size() > 1 ? arguments.first() : receiver;
  }

  private static String tag(Values arguments) {
    return arguments.get(Math.max(0, arguments.size() - 1)).pattern();
  }

  private Values waitForChild(Value receiver, Values arguments) {
    walker.yields(site, Effect.Yield.Cause.CHILD);
    Value child =
        ask(receiver, parent -> walker.instances.child(parent, arguments.first().pattern()))
            .first();
    if (!child.canBeTruthy()
        && walker.plan.setsUp()
        && walker.failures == 0
        && !walker.hasRequestInFlight) {
      // Before any failure, some other script's join handler is about to make it.
      return ask(receiver, parent -> Value.of(parent.placeholder(arguments.first().pattern())));
    }
    if (arguments.size() > 1) {
      return Values.of(child);
    }
    if (!child.canBeTruthy()) {
      walker.threads.stop();
    }
    return Values.of(child.truthy());
  }

  private Value copyOf(Value original) {
    Value copy = walker.instances.create("", site);
    if (copy.single() instanceof Obj instance
        && original.truthy().single() instanceof Obj source
        && source.kind() == Obj.Kind.PLACEHOLDER) {
      walker.memory.set(instance, "Name", Value.of(source.name()));
    }
    return copy.marked(original.marks());
  }

  private Obj changeSignal(Value receiver, String name, Value property) {
    boolean isLeaving =
        receiver.has(walker.world.player.atoms().get(0)) && property.pattern().equals("Parent");
    return isLeaving
        ? walker.world.players.placeholder("PlayerRemoving")
        : walker.world.game.placeholder(name);
  }

  private Trigger triggerOf(Value signals) {
    for (Atom atom : signals.atoms()) {
      if (atom instanceof Obj signal && signal.kind() == Obj.Kind.PLACEHOLDER) {
        Obj owner = signal.source();
        return Trigger.ofSignal(
            signal.name(),
            owner != null && owner.kind() == Obj.Kind.PLAYER,
            owner == walker.world.players);
      }
    }
    return Trigger.EVENT;
  }

  Values connect(Value signal, Value handler) {
    return bind(triggerOf(signal), handler);
  }

  private Values bind(Trigger trigger, Value handler) {
    return Values.of(walker.connect(trigger, site, handler, argumentsOf(trigger, walker.world)));
  }

  private Values awaitSignal(Value signal) {
    Trigger trigger = triggerOf(signal);
    if (trigger == Trigger.FRAME) {
      walker.threads.sleep(site, Value.NIL);
    } else {
      walker.yields(site, Effect.Yield.Cause.EVENT);
    }
    return argumentsOf(trigger, walker.world);
  }

  private Values fire(Values arguments) {
    for (Atom handler : walker.invoker.calleesOf(site).atoms()) {
      walker.threads.spawn(site, Value.of(handler), arguments, null);
    }
    walker.plan.onEscape(arguments);
    return Values.NONE;
  }

  private Values invokeBindable(Values arguments) {
    walker.yields(site, Effect.Yield.Cause.ENGINE);
    Value handlers = walker.invoker.calleesOf(site);
    return handlers.isNone()
        ? walker.invoker.unfollowed(arguments)
        : walker.invoker.invoke(site, handlers, arguments);
  }

  private Values open(boolean isOrdered, Values arguments) {
    String name = arguments.size() == 0 ? "global" : arguments.first().pattern();
    String scope = arguments.get(1).canBeTruthy() ? arguments.get(1).pattern() : "global";
    return Values.of(
        Value.of(new Atom.Store(new Address(site, isOrdered, name, scope, "")))
            .marked(arguments.marks() & Marks.LOOPS));
  }

  private Values other(Value receiver, String name, Values arguments) {
    if (name.equals("format")) {
      return Values.of(BuiltinCalls.format(arguments.after(receiver)));
    }
    if (receiver.hasMark(Marks.RANDOM)) {
      return Values.of(Value.SOME.marked(Marks.RANDOM | walker.context.loopMarks()));
    }
    Atom only = receiver.truthy().single();
    if (only instanceof Obj obj && obj.kind() == Obj.Kind.PLAYER && name.equals("IsDescendantOf")) {
      Value present = walker.instances.whilePresent(Value.TRUE);
      return Values.of(Operators.truth(present.canBeTruthy(), present.canBeFalsy()));
    }
    if (only instanceof Obj obj && obj.name().equals("User") && name.equals("ToString")) {
      return Values.of(Value.of(Patterns.USER_ID).marked(receiver.marks()));
    }
    if (receiver.isVague() && Promises.isMethod(name)) {
      return new Promises(walker, site).methodOfUnknown(name, arguments);
    }
    if (receiver.isVague() && walker.world.relevance.isDoubtful(site)) {
      walker.emit(new Effect.DoubtfulRequest(walker.context, site));
    }
    if (Yielding.yields(only instanceof Obj obj ? obj.name() : "", name)) {
      walker.yields(site, Effect.Yield.Cause.ENGINE);
    }
    if (receiver.isVague() && !name.equals("SubscribeAsync")) {
      return walker.invoker.unknownCall(site, arguments).marked(receiver.marks());
    }
    for (int i = 0; i < arguments.size(); i++) {
      walker.connect(Trigger.EVENT, site, arguments.get(i), Values.unknown(0));
    }
    return walker.invoker.unfollowed(arguments).marked(receiver.marks());
  }
}
