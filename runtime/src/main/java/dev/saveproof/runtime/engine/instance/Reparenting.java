package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.vm.LuauError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves and destroys Instances, and fires the events that go with it. */
final class Reparenting {
  private Reparenting() {}

  static void move(Instance instance, @Nullable Instance parent) {
    Instance old = instance.parent();
    if (Objects.equals(old, parent)) {
      return;
    } else if (instance.isDestroyed()) {
      throw new LuauError("The Parent property of " + instance.name() + " is locked");
    } else if (parent != null && (parent.equals(instance) || parent.isDescendantOf(instance))) {
      throw new LuauError(
          "Attempt to set parent of "
              + instance.fullName()
              + " to "
              + parent.fullName()
              + " would result in circular reference");
    }
    List<Instance> moved = withDescendants(instance);
    if (old != null) {
      fireOnAncestors(old, "DescendantRemoving", moved);
      if (!old.equals(instance.parent())) {
        return;
      }
      old.children().remove(instance);
    }
    if (parent != null) {
      parent.children().add(instance);
    }
    if (old != null) {
      old.fire("ChildRemoved", instance);
    }
    if (parent != null) {
      Gaps.childAppeared(parent, instance);
      parent.fire("ChildAdded", instance);
      fireOnAncestors(parent, "DescendantAdded", moved);
    }
    instance.changed("Parent", parent);
    for (Instance each : moved) {
      each.fire("AncestryChanged", instance, parent);
      instance.server().dataModel().tags().moved(each);
      if (each.className().equals("Script")) {
        instance.server().scripts().reconsider(each);
      }
    }
  }

  static void destroy(Instance instance) {
    if (instance.isDestroyed()) {
      return;
    }
    List<Instance> doomed = withDescendants(instance);
    doomed.forEach(each -> each.fire("Destroying"));
    for (Instance each : doomed) {
      if (!each.isDestroyed()) {
        if (each.equals(instance)) {
          move(each, null);
        } else {
          detach(each);
        }
        each.markDestroyed();
        if (each.className().equals("Script")) {
          instance.server().scripts().reconsider(each);
        }
      }
    }
  }

  private static void detach(Instance descendant) {
    Instance parent = descendant.parent();
    if (parent != null) {
      parent.children().remove(descendant);
      descendant.fire("AncestryChanged", descendant, null);
    }
  }

  private static List<Instance> withDescendants(Instance instance) {
    List<Instance> descendants = instance.children().descendants();
    List<Instance> all = new ArrayList<>(descendants.size() + 1);
    all.add(instance);
    all.addAll(descendants);
    return all;
  }

  private static void fireOnAncestors(Instance nearest, String event, List<Instance> subjects) {
    for (Instance at = nearest; at != null; at = at.parent()) {
      Signal signal = at.connected(event);
      if (signal != null) {
        subjects.forEach(signal::fire);
      }
    }
  }
}
