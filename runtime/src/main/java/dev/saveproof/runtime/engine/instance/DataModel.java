package dev.saveproof.runtime.engine.instance;

import dev.saveproof.game.GameNode;
import dev.saveproof.runtime.engine.Frames;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.vm.Vm;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One server's tree: {@code game} and its services. */
public final class DataModel {
  private final Server server;
  private final Map<GameNode, Instance> built = new HashMap<>();
  private final Map<String, Instance> services = new HashMap<>();
  private final Set<String> builtTags = new HashSet<>();
  private final Tags tags = new Tags(this);
  private final Frames frames;
  private final Instance root;

  public DataModel(Server server) {
    this.server = server;
    this.frames = new Frames(server);
    GameNode node = server.world().place().game().root();
    this.root =
        new Instance(server, "DataModel", "Game", node, false) {
          @Override
          public @Nullable Object index(Vm vm, @Nullable Object key) {
            return key instanceof String name && isService(name)
                ? service(name)
                : super.index(vm, key);
          }
        };
    built.put(node, root);
  }

  /** Services are the only classes that scripts reach as {@code game.ClassName}. */
  private static boolean isService(String name) {
    return EngineClass.exists(name);
  }

  public Instance root() {
    return root;
  }

  Tags tags() {
    return tags;
  }

  public Frames frames() {
    return frames;
  }

  /** {@code game:GetService(className)}. */
  public Instance service(String className) {
    Instance service = services.get(className);
    if (service == null) {
      service = root.children().named(className);
      if (service == null) {
        service = Instance.ofEngine(server, className, className);
        root.children().add(service);
      }
      services.put(className, service);
    }
    return service;
  }

  /** The Instance that stands for a node of the game's files. */
  public Instance instanceOf(GameNode node) {
    GameNode parent = node.parent();
    if (!built.containsKey(node) && parent != null) {
      var unused = instanceOf(parent).children().all();
    }
    Instance instance = built.get(node);
    return instance != null ? instance : build(node);
  }

  Instance build(GameNode node) {
    GameNode parent = node.parent();
    boolean isService = parent != null && parent.parent() == null && isService(node.name());
    Instance instance =
        node.isUnknown() && !isService
            ? new Placeholder(server, node.name(), node)
            : new Instance(
                server, isService ? node.name() : node.className(), node.name(), node, false);
    built.put(node, instance);
    node.tags().forEach(tag -> tags.restore(instance, tag));
    return instance;
  }

  /** Builds the Instances that have a tag in the game's files. */
  void buildTagged(String tag) {
    if (builtTags.add(tag)) {
      server.world().place().tagged(tag).forEach(this::instanceOf);
    }
  }

  public void references(Consumer<@Nullable Object> out) {
    out.accept(root);
  }
}
