package dev.saveproof.runtime.memory;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.Slot;
import dev.saveproof.runtime.vm.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out whose each object is. An object is a player's if it is filed under them, or names only
 * them; anything else goes to the owner of the nearest object that holds it.
 */
final class Ownership {
  private final Heap heap;
  private final Deque<Heap.Node> frontier = new ArrayDeque<>();

  private Ownership(Heap heap) {
    this.heap = heap;
  }

  static void assign(Heap heap) {
    Ownership ownership = new Ownership(heap);
    heap.nodes().forEach(ownership::claimWhatIsFiledUnderPlayers);
    heap.nodes().forEach(ownership::claimInstance);
    for (Class<?> kind : List.of(Table.class, Closure.class, Coroutine.class)) {
      for (Heap.Node node : heap.nodes()) {
        if (node.owner == null && kind.isInstance(node.object)) {
          ownership.claim(node, onlyPlayerNamedIn(node));
        }
      }
    }
    ownership.frontier.forEach(node -> node.isNamed = true);
    ownership.spread();
  }

  private void claim(Heap.@Nullable Node node, @Nullable Owner owner) {
    if (node != null && node.owner == null && owner != null) {
      node.owner = owner;
      frontier.add(node);
    }
  }

  private void claimWhatIsFiledUnderPlayers(Heap.Node node) {
    for (int i = 0; node.object instanceof Table && i < node.slots.size(); i++) {
      if (node.targets.get(i) != null) {
        claim(node.targets.get(i), Owner.namedBy(node.slots.get(i).key()));
      }
    }
  }

  private void claimInstance(Heap.Node node) {
    if (node.object instanceof Instance instance) {
      User user = instance.owner();
      Instance player = user == null ? null : instance.server().players().of(user);
      claim(node, Owner.namedBy(player));
      // A plot or a pet often names its owner in an attribute, or in a Value inside it.
      instance.attributes().values().forEach(value -> claim(node, Owner.namedBy(value)));
      claim(heap.nodeOf(instance.parent()), Owner.namedBy(instance.stored("Value")));
    }
  }

  private static @Nullable Owner onlyPlayerNamedIn(Heap.Node node) {
    Owner only = null;
    for (Slot slot : node.slots) {
      Owner named = slot.kind() == Slot.Kind.REFERENCE ? null : Owner.namedBy(slot.get());
      if (named != null && only != null && !named.user().equals(only.user())) {
        return null;
      }
      only = only != null ? only : named;
    }
    return only;
  }

  private void spread() {
    while (!frontier.isEmpty()) {
      Heap.Node node = frontier.remove();
      for (int i = 0; i < node.slots.size(); i++) {
        Heap.Node target = node.targets.get(i);
        if (target != null && passesOn(node.object, node.slots.get(i), target.object)) {
          claim(target, node.owner);
        }
      }
    }
  }

  private static boolean passesOn(Object holder, Slot slot, Object target) {
    if (target instanceof Instance instance) {
      Instance parent = instance.parent();
      boolean isService = parent != null && parent.className().equals("DataModel");
      return holder instanceof Instance
          ? parent == holder
          : !isService && !instance.className().equals("DataModel");
    } else if (slot.kind() == Slot.Kind.REFERENCE) {
      // A proxy table keeps its contents behind its metatable.
      return holder instanceof Table table && table.metatable() == target;
    }
    return target instanceof Table || (target instanceof Closure && holder instanceof Table);
  }
}
