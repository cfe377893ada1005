package dev.saveproof.runtime.memory;

import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Slot;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Userdata;
import dev.saveproof.runtime.vm.Vm;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The graph of one server's memory at one moment. */
final class Heap {
  /** An object that holds others. */
  static final class Node {
    final Object object;
    final List<Slot> slots = new ArrayList<>(4);
    final List<@Nullable Node> targets = new ArrayList<>(4);
    @Nullable Owner owner;
    boolean isOnStack = true;

    /** Whether it is filed under its owner or names them, as opposed to merely being held. */
    boolean isNamed;

    Node(Object object) {
      this.object = object;
    }
  }

  private final IdentityHashMap<Object, Node> byObject = new IdentityHashMap<>(4096);
  private final List<Node> nodes = new ArrayList<>();
  private final Node roots = new Node(this);
  private @Nullable Slot lastParent;
  private Node lastHolder = roots;

  Heap(Vm vm) {
    vm.walk(this::add);
    markWhatIsOffStack();
    Ownership.assign(this);
  }

  private void add(Slot slot) {
    Object value = slot.get();
    if (value instanceof HostFunction function && !function.holdsValues()) {
      return;
    }
    Slot parent = slot.parent();
    if (parent != lastParent) {
      lastParent = parent;
      lastHolder = parent == null ? roots : byObject.computeIfAbsent(parent.get(), this::newNode);
    }
    boolean holdsOthers =
        value instanceof Table
            || value instanceof LuauFunction
            || value instanceof Userdata
            || value instanceof Coroutine
            || value instanceof HostObject;
    lastHolder.slots.add(slot);
    lastHolder.targets.add(holdsOthers ? byObject.computeIfAbsent(value, this::newNode) : null);
  }

  private Node newNode(Object object) {
    Node node = new Node(object);
    nodes.add(node);
    return node;
  }

  private void markWhatIsOffStack() {
    Deque<Node> pending = new ArrayDeque<>(List.of(roots));
    while (!pending.isEmpty()) {
      for (Node target : pending.remove().targets) {
        if (target != null && target.isOnStack && !(target.object instanceof Coroutine)) {
          target.isOnStack = false;
          pending.add(target);
        }
      }
    }
  }

  /** Nearest to the roots first. */
  List<Node> nodes() {
    return nodes;
  }

  @Nullable Node nodeOf(@Nullable Object object) {
    return byObject.get(object);
  }
}
