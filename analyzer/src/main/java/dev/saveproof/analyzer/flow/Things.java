package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.game.GameNode;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes each named thing once. */
final class Things {
  final Thing.Pages pages = new Thing.Pages();
  final Thing.Store declaredStore = new Thing.Store(null);
  private final Map<String, Thing.Text> texts = new HashMap<>();
  private final Map<String, Thing.Engine> engines = new HashMap<>();
  private final Map<String, Thing.Standard> standards = new HashMap<>();
  private final Map<String, Thing.External> externals = new HashMap<>();
  private final Map<Operation, Thing.RequestMethod> requests = new HashMap<>();
  private final IdentityHashMap<GameNode, Thing.Place> places = new IdentityHashMap<>();

  Thing text(String value) {
    return texts.computeIfAbsent(value, Thing.Text::new);
  }

  Thing engine(String name) {
    return engines.computeIfAbsent(name, Thing.Engine::new);
  }

  Thing standard(String name) {
    return standards.computeIfAbsent(name, Thing.Standard::new);
  }

  Thing request(Operation operation) {
    return requests.computeIfAbsent(operation, Thing.RequestMethod::new);
  }

  Thing place(GameNode node) {
    return places.computeIfAbsent(node, Thing.Place::new);
  }

  Thing external(@Nullable Library library, String module, String member) {
    return externals.computeIfAbsent(
        module + "." + member, unused -> new Thing.External(library, module, member));
  }

  /** What {@code owner.name} is, for an owner that is no table of the game's. */
  @Nullable Thing member(Thing owner, String name) {
    Operation operation = requestOn(owner, name);
    if (operation != null) {
      return request(operation);
    }
    if (owner instanceof Thing.Standard library) {
      return Builtin.isLibrary(library.name()) ? standard(library.name() + "." + name) : null;
    }
    if (owner instanceof Thing.External external) {
      return external(external.library(), external.module(), name);
    }
    if (name.equals("Event")) {
      return owner; // A bindable stands for its own signal.
    }
    if (owner instanceof Thing.Place place) {
      GameNode parent = place.node().parent();
      if (name.equals("Parent") && parent != null) {
        return place(parent);
      }
      return name.equals("Name") ? text(place.node().name()) : child(owner, name);
    }
    return owner instanceof Thing.Engine || owner instanceof Thing.Made ? engine(name) : null;
  }

  Thing child(Thing owner, String name) {
    GameNode child = owner instanceof Thing.Place place ? place.node().child(name) : null;
    return child == null ? engine(name) : place(child);
  }

  static @Nullable Operation requestOn(Thing owner, String method) {
    Operation operation = Operation.named(method);
    if (operation == null) {
      return null;
    }
    boolean belongs =
        switch (operation) {
          case NEXT_PAGE -> owner instanceof Thing.Pages;
          case LIST_STORES -> "DataStoreService".equals(instanceName(owner));
          default -> owner instanceof Thing.Store;
        };
    return belongs ? operation : null;
  }

  static @Nullable String instanceName(Thing thing) {
    if (thing instanceof Thing.Place place) {
      return place.node().name();
    }
    return thing instanceof Thing.Engine engine ? engine.name() : null;
  }
}
