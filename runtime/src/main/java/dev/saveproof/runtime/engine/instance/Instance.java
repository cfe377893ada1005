package dev.saveproof.runtime.engine.instance;

import static java.util.Objects.requireNonNull;

import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.datatype.Datatypes;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node of one server's tree. Children that come from the game's files are built on first use. */
public class Instance extends HostObject {
  private static final long SIZE = 300;

  private final Server server;
  private final EngineClass type;
  private final @Nullable GameNode node;
  private final boolean isScriptMade;
  private final Children children;
  private final Map<String, @Nullable Object> properties = new LinkedHashMap<>(4);
  private final Map<String, Object> attributes = new LinkedHashMap<>(2);
  private final Map<String, Signal> signals = new LinkedHashMap<>(2);
  private String name;
  private @Nullable Instance parent;
  private boolean isDestroyed;
  private @Nullable Object state;

  Instance(
      Server server, String className, String name, @Nullable GameNode node, boolean isScriptMade) {
    server.vm().allocate(SIZE);
    this.server = server;
    this.type = EngineClass.named(className);
    this.name = name;
    this.node = node;
    this.isScriptMade = isScriptMade;
    this.children = new Children(this, node);
    if (node != null) {
      properties.putAll(new TreeMap<>(node.properties()));
      new TreeMap<>(node.attributes())
          .forEach((key, value) -> attributes.put(key, attributeValue(key, value)));
    }
  }

  private Object attributeValue(String key, Object saved) {
    Object value =
        saved instanceof GameNode.Datatype type ? Datatypes.defaultOf(type.name()) : saved;
    return value != null ? value : new Placeholder(server, key, null);
  }

  /** Follows a reference in the place file, which cannot be done while the tree is being built. */
  void resolveReference(String property) {
    GameNode target =
        node == null || properties.containsKey(property) ? null : node.reference(property);
    if (target != null) {
      properties.put(property, server.dataModel().instanceOf(target));
    }
  }

  /** {@code Instance.new}. */
  public static Instance create(Server server, String className) {
    if (!EngineClass.exists(className)) {
      server.scheduler().metGap();
    }
    return new Instance(server, className, className, null, true);
  }

  /** An object that the engine makes, such as a service or a player. */
  public static Instance ofEngine(Server server, String className, String name) {
    return new Instance(server, className, name, null, false);
  }

  /** The Instance that is a call's first argument. */
  public static Instance self(Args args) {
    return args.object(0, Instance.class, "Instance");
  }

  public Server server() {
    return server;
  }

  public String name() {
    return name;
  }

  public String className() {
    return type.name();
  }

  public boolean isA(String className) {
    return type.isA(className);
  }

  public @Nullable Instance parent() {
    return parent;
  }

  public Children children() {
    return children;
  }

  public @Nullable Script script() {
    return node == null ? null : node.script();
  }

  @Nullable GameNode node() {
    return node;
  }

  boolean isScriptMade() {
    return isScriptMade;
  }

  public boolean isDestroyed() {
    return isDestroyed;
  }

  /** The Java object behind an engine object, such as the store behind a DataStore. */
  public <T> T state(Class<T> kind) {
    if (!kind.isInstance(state)) {
      throw new LuauError("this " + className() + " was not made by the engine");
    }
    return kind.cast(requireNonNull(state));
  }

  /** The state, which is made first if there is none. */
  public <T> T state(Class<T> kind, Supplier<T> initial) {
    if (state == null) {
      state = initial.get();
    }
    return state(kind);
  }

  public Instance withState(Object value) {
    state = value;
    return this;
  }

  public String fullName() {
    Deque<String> names = new ArrayDeque<>();
    for (Instance at = this; at != null && !at.className().equals("DataModel"); at = at.parent) {
      names.push(at.name);
    }
    return names.isEmpty() ? name : String.join(".", names);
  }

  boolean isDescendantOf(Instance ancestor) {
    for (Instance at = parent; at != null; at = at.parent) {
      if (at.equals(ancestor)) {
        return true;
      }
    }
    return false;
  }

  /** The user whose Player, character or folder this is, or lies within. */
  public @Nullable User owner() {
    for (Instance at = this; at != null; at = at.parent) {
      User user = User.namedBy(at.name);
      if (user != null) {
        return user;
      }
    }
    return null;
  }

  /** Moves it, with all the events that follow. */
  public void setParent(@Nullable Instance newParent) {
    Reparenting.move(this, newParent);
  }

  /** Sets only the pointer. */
  void linkTo(@Nullable Instance newParent) {
    parent = newParent;
  }

  public void destroy() {
    Reparenting.destroy(this);
  }

  void markDestroyed() {
    isDestroyed = true;
    signals.values().forEach(Signal::endAll);
  }

  /** A property or callback as it was last set, without any default. */
  public @Nullable Object stored(String property) {
    return properties.get(property);
  }

  /** Sets a property without checks or events. */
  public Instance with(String property, @Nullable Object value) {
    properties.put(property, value);
    return this;
  }

  /** Sets a property, and fires its events if that changes it. */
  public void set(String property, @Nullable Object value) {
    Object old = signals.isEmpty() ? value : index(server.vm(), property);
    properties.put(property, value);
    if (!Values.rawEquals(old, value)) {
      changed(property, value);
    }
  }

  void changed(String property, @Nullable Object value) {
    if (!signals.isEmpty()) {
      if (!holdsValue()) {
        fire("Changed", property);
      } else if (property.equals("Value")) {
        fire("Changed", value);
      }
      fire(property + " changed");
    }
  }

  /** Whether it is a Value object such as an IntValue. */
  public boolean holdsValue() {
    return type.isA("ValueBase");
  }

  Map<String, @Nullable Object> properties() {
    return properties;
  }

  public Map<String, Object> attributes() {
    return attributes;
  }

  public void setAttribute(String attribute, @Nullable Object value) {
    Object old = value == null ? attributes.remove(attribute) : attributes.put(attribute, value);
    if (!signals.isEmpty() && !Values.rawEquals(old, value)) {
      fire("attribute " + attribute);
      fire("AttributeChanged", attribute);
    }
  }

  public Signal signal(String event) {
    return signals.computeIfAbsent(event, unused -> new Signal(server, event));
  }

  /** The signal, if it has handlers. */
  public @Nullable Signal connected(String event) {
    Signal signal = signals.get(event);
    return signal != null && signal.hasHandlers() ? signal : null;
  }

  public void fire(String event, @Nullable Object... arguments) {
    Signal signal = signals.get(event);
    if (signal != null) {
      signal.fire(arguments);
    }
  }

  @Override
  public String typeName() {
    return "Instance";
  }

  @Override
  public @Nullable Object index(Vm vm, @Nullable Object key) {
    String wanted = keyName(key);
    Member member = type.member(wanted);
    if (member != null) {
      return read(member);
    }
    Instance child = children.named(wanted);
    if (child != null) {
      return child;
    } else if (properties.containsKey(wanted)) {
      return properties.get(wanted);
    }
    Member legacy = type.legacyMember(wanted);
    return legacy != null ? read(legacy) : Gaps.index(this, wanted);
  }

  @Override
  public @Nullable Object method(Vm vm, String method) {
    Member member = type.member(method);
    member = member != null ? member : type.legacyMember(method);
    if (member != null || properties.containsKey(method) || isScriptMade) {
      return member != null ? read(member) : index(vm, method);
    }
    // The files may show as a Folder what the place holds as a Model or a RemoteEvent.
    server.scheduler().metGap();
    return PlaceholderMembers.method(method);
  }

  private @Nullable Object read(Member member) {
    String key = member.name();
    return switch (member.kind()) {
      case METHOD -> member.function();
      case EVENT -> signal(key);
      case CALLBACK -> properties.get(key);
      case PROPERTY -> {
        if (member.getter() != null) {
          yield member.getter().get(this);
        }
        Object value = properties.get(key);
        if (value == null && !properties.containsKey(key)) {
          resolveReference(key);
          value =
              properties.containsKey(key)
                  ? properties.get(key)
                  : Defaults.property(this, key, member.type());
          properties.put(key, value);
        }
        yield value;
      }
    };
  }

  @Override
  public void setIndex(Vm vm, @Nullable Object key, @Nullable Object value) {
    String wanted = keyName(key);
    Member member = type.member(wanted);
    Assignment.assign(this, member != null ? member : type.legacyMember(wanted), wanted, value);
  }

  void rename(String newName) {
    if (!newName.equals(name)) {
      name = newName;
      changed("Name", newName);
      if (parent != null) {
        Gaps.childAppeared(parent, this);
      }
    }
  }

  private String keyName(@Nullable Object key) {
    String text = key instanceof Placeholder gap ? gap.name() : Values.toStringOrNull(key);
    if (text == null) {
      throw new LuauError(
          "invalid argument #2 (string expected, got " + server.vm().typeName(key) + ")");
    }
    return text;
  }

  @Override
  public String describe(Vm vm) {
    return name;
  }

  @Override
  public void references(Consumer<@Nullable Object> out) {
    children.references(out);
    out.accept(parent);
    for (Object value : properties.values()) {
      if (!(value instanceof Double || value instanceof Boolean)) {
        out.accept(value);
      }
    }
    signals.values().forEach(out);
    if (state instanceof HostObject held) {
      out.accept(held);
    }
  }

  @Override
  public long size() {
    return SIZE + 48L * (properties.size() + attributes.size());
  }
}
