package dev.saveproof.runtime.engine.instance;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Server;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code Clone}: copies properties, attributes, tags and descendants, but no connections. */
public final class Cloning {
  private Cloning() {}

  /** A copy without children. */
  public static Instance alone(Instance original) {
    Server server = original.server();
    Instance copy =
        original instanceof Placeholder
            ? new Placeholder(server, original.name(), original.node())
            : new Instance(
                server,
                original.className(),
                original.name(),
                original.node(),
                original.isScriptMade());
    copy.children().startEmpty();
    original.resolveReference("Value");
    original.resolveReference("PrimaryPart");
    copy.properties().putAll(original.properties());
    copy.attributes().putAll(original.attributes());
    server.dataModel().tags().copy(original, copy);
    return copy;
  }

  public static Instance deep(Instance original) {
    Map<Instance, Instance> copies = new LinkedHashMap<>();
    copies.put(original, alone(original));
    Deque<Instance> pending = new ArrayDeque<>(List.of(original));
    while (!pending.isEmpty()) {
      Instance next = pending.remove();
      Children children = requireNonNull(copies.get(next)).children();
      for (Instance child : next.children().all()) {
        children.add(copies.computeIfAbsent(child, Cloning::alone));
        pending.add(child);
      }
      for (Placeholder child : next.children().invented()) {
        children.addInvented((Placeholder) copies.computeIfAbsent(child, Cloning::alone));
        pending.add(child);
      }
    }
    // A reference to a part of the original becomes one to the same part of the copy.
    for (Instance copy : copies.values()) {
      copy.properties()
          .replaceAll(
              (name, value) ->
                  value instanceof Instance target ? copies.getOrDefault(target, target) : value);
    }
    return requireNonNull(copies.get(original));
  }
}
