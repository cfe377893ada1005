package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import java.util.IdentityHashMap;

/** Does what a game's deep copy does, which is far cheaper than walking it for each entry. */
final class DeepCopy {
  private static final int MAX_DEPTH = 4;
  private static final int MAX_TABLES = 64;

  private final Walker walker;
  private final Site constructor;
  private final IdentityHashMap<Obj, Obj> copies = new IdentityHashMap<>();

  DeepCopy(Walker walker, Site constructor) {
    this.walker = walker;
    this.constructor = constructor;
  }

  Value of(Value originals) {
    return copy(originals, 0);
  }

  private Value copy(Value originals, int depth) {
    if (!originals.has(Obj.class)) {
      return originals;
    }
    Value result = Value.NONE.marked(originals.marks());
    for (Atom atom : originals.atoms()) {
      if (!(atom instanceof Obj table && table.kind() == Obj.Kind.TABLE)) {
        result = result.or(Value.of(atom));
      } else if (depth < MAX_DEPTH
          && copies.size() < MAX_TABLES
          && !walker.skims()
          && !walker.invoker.isOverBudget()) {
        result = result.or(Value.of(copy(table, originals.marks(), depth)));
      } else {
        result = result.or(Value.SOME.marked(walker.memory.deepMarks(Value.of(table))));
      }
    }
    return result;
  }

  private Obj copy(Obj table, long marks, int depth) {
    Obj copy = copies.get(table);
    if (copy == null) {
      copy = walker.memory.adopt(Obj.madeAt(Obj.Kind.TABLE, constructor, ""));
      copies.put(table, copy);
      for (Item item : Entries.of(walker, Value.of(table))) {
        walker.steps++;
        walker.spend(1);
        walker.heap.put(
            copy,
            Heap.cellKey(item.key()),
            copy(item.value().marked(marks), depth + 1),
            constructor,
            true);
      }
    }
    return copy;
  }
}
