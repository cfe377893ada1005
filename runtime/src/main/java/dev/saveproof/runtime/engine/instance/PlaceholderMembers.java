package dev.saveproof.runtime.engine.instance;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.vm.Continuation;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What made-up content answers for the members that most scripts expect of it. */
final class PlaceholderMembers {
  private static final Set<String> EVENTS =
      Set.of(
          "OnServerEvent",
          "Event",
          "Touched",
          "TouchEnded",
          "Triggered",
          "MouseClick",
          "Activated",
          "Died",
          "Equipped",
          "Unequipped",
          "Completed",
          "Ended",
          "Stopped",
          "MoveToFinished");

  /** The classes whose members are tried, in this order. */
  private static final List<String> LIKELY_CLASSES =
      List.of(
          "BindableEvent",
          "BindableFunction",
          "RemoteEvent",
          "RemoteFunction",
          "Part",
          "Model",
          "Humanoid",
          "Sound",
          "TextLabel");

  private static final Set<String> PROPERTIES =
      Set.of(
          "Position",
          "CFrame",
          "Size",
          "Orientation",
          "Rotation",
          "Color",
          "BrickColor",
          "Material",
          "Transparency",
          "Anchored",
          "CanCollide",
          "Text",
          "Visible",
          "Health",
          "MaxHealth",
          "WalkSpeed",
          "JumpPower",
          "Volume",
          "TimeLength",
          "WorldPivot");

  private static final Map<String, HostFunction> METHODS = new ConcurrentHashMap<>();

  private PlaceholderMembers() {}

  static boolean isWellKnown(String name) {
    return EVENTS.contains(name)
        || PROPERTIES.contains(name)
        || name.equals("Value")
        || name.equals("Enabled")
        || name.equals("onServerEvent");
  }

  static @Nullable Object wellKnown(Instance owner, String name) {
    if (EVENTS.contains(name) || name.equals("onServerEvent")) {
      return owner.signal(name.equals("onServerEvent") ? "OnServerEvent" : name);
    } else if (name.equals("Value")) {
      return owner.name().toLowerCase(Locale.ROOT).matches(".*(owner|occupied|taken|claimed).*")
          ? null
          : 0.0;
    }
    Member member = likelyMember(name);
    return member == null ? true : Defaults.property(owner, name, member.type());
  }

  static HostFunction method(String name) {
    return switch (name) {
      case "Connect", "connect", "Once", "Wait", "wait" ->
          METHODS.computeIfAbsent(name, PlaceholderMembers::asSignal);
      default ->
          likelyMember(name) == null
              ? Placeholder.CALL
              : METHODS.computeIfAbsent(name, PlaceholderMembers::borrowed);
    };
  }

  /** A placeholder that is connected to is a signal, and firing it reaches those handlers. */
  private static HostFunction asSignal(String name) {
    return new HostFunction(
        name,
        args -> {
          Signal signal = Instance.self(args).signal("Event");
          return args.callThen(
              signal.index(args.vm(), name), Values.of(signal, args.get(1)), Continuation.RETURN);
        });
  }

  private static HostFunction borrowed(String name) {
    Member member = requireNonNull(likelyMember(name));
    Bindings.Method body = Defaults.method(name, member.type(), false);
    for (String className : List.of("BindableEvent", "BindableFunction", "PVInstance", "Model")) {
      Bindings.Method bound = Bindings.ALL.method(className, name);
      body = bound != null ? bound : body;
    }
    Bindings.Method chosen = body;
    return new HostFunction(name, args -> chosen.call(Instance.self(args), args));
  }

  private static @Nullable Member likelyMember(String name) {
    for (String className : LIKELY_CLASSES) {
      Member member = EngineClass.named(className).member(name);
      if (member != null) {
        return member;
      }
    }
    return null;
  }
}
