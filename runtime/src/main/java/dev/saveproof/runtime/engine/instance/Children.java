package dev.saveproof.runtime.engine.instance;

import dev.saveproof.game.GameNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The children of one Instance: the real ones, and the placeholders made up for it. */
public final class Children {
  private final Instance owner;
  private @Nullable GameNode unbuilt;
  private final List<Instance> real = new ArrayList<>(0);
  private Map<String, Placeholder> invented = Map.of();

  Children(Instance owner, @Nullable GameNode node) {
    this.owner = owner;
    this.unbuilt = node;
  }

  /** The real children, oldest first. The list is live. */
  public List<Instance> all() {
    GameNode node = unbuilt;
    if (node != null) {
      unbuilt = null;
      for (GameNode childNode : node.children()) {
        add(owner.server().dataModel().build(childNode));
      }
    }
    return real;
  }

  /** Leaves out the children in the game's files, for a copy that will be given its own. */
  void startEmpty() {
    unbuilt = null;
  }

  /** The first real child of that name. */
  public @Nullable Instance named(String name) {
    List<Instance> children = all();
    owner.server().vm().charge(children.size() >> 4);
    for (Instance child : children) {
      if (child.name().equals(name)) {
        return child;
      }
    }
    return null;
  }

  /** Every real descendant, each before its own children. */
  public List<Instance> descendants() {
    if (all().isEmpty()) {
      return List.of();
    }
    List<Instance> found = new ArrayList<>();
    Deque<Instance> pending = new ArrayDeque<>(List.of(owner));
    while (!pending.isEmpty()) {
      Instance next = pending.pop();
      found.add(next);
      List<Instance> children = next.children().all();
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.push(children.get(i));
      }
    }
    owner.server().vm().charge(found.size());
    return found.subList(1, found.size());
  }

  void add(Instance child) {
    all().add(child);
    child.linkTo(owner);
  }

  void remove(Instance child) {
    int index = real.lastIndexOf(child);
    if (index >= 0) {
      real.remove(index);
    } else if (!invented.isEmpty()) {
      invented.values().remove(child);
    }
    child.linkTo(null);
  }

  @Nullable Placeholder invented(String name) {
    return invented.get(name);
  }

  Collection<Placeholder> invented() {
    return invented.values();
  }

  void addInvented(Placeholder child) {
    if (invented.isEmpty()) {
      invented = new LinkedHashMap<>();
    }
    invented.put(child.name(), child);
    child.linkTo(owner);
  }

  void references(Consumer<@Nullable Object> out) {
    real.forEach(out);
    invented.values().forEach(out);
  }
}
