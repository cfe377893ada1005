package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.StringHash;
import java.util.List;
import java.util.Set;

/** Where the fields of a constructor such as {@code {x = 1, y = 2}} go, worked out once. */
final class RecordLayout {
  /** Never changed, and never seen by a script. */
  private final Table template;

  /** For each field in source order, the index of its value among the nodes. */
  private final int[] positions;

  /** The template belongs to {@code workshop}, a VM that runs nothing. */
  RecordLayout(Vm workshop, List<String> names) {
    template = new Table(workshop, 0, Set.copyOf(names).size());
    for (String name : names) {
      template.set(name.intern(), true);
    }
    positions = new int[names.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = template.findString(names.get(i), StringHash.of(names.get(i))) + 1;
    }
  }

  /** A table whose values are in the registers from {@code first}. */
  Table create(Vm vm, Registers registers, int first) {
    Table table = new Table(vm, template);
    for (int i = 0; i < positions.length; i++) {
      table.nodes[positions[i]] = registers.get(first + i);
    }
    return table;
  }
}
