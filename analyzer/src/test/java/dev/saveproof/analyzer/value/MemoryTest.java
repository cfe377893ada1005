package dev.saveproof.analyzer.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.effect.Marks;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryTest {
  private final Memory memory = new Memory();

  private Obj table() {
    return memory.adopt(Obj.named(Obj.Kind.TABLE, "t"));
  }

  private Memory.Changes path(Runnable writes) {
    int mark = memory.mark();
    writes.run();
    Memory.Changes changes = memory.changesSince(mark);
    memory.undo(mark);
    return changes;
  }

  @Test
  void aPathThatLeavesACellAloneKeepsItsOldValue() {
    Obj table = table();
    memory.set(table, "flag", Value.FALSE);
    memory.merge(List.of(path(() -> memory.set(table, "flag", Value.TRUE)), path(() -> {})));
    assertThat(memory.get(table, "flag").atoms())
        .containsExactlyInAnyOrder(Atom.Basic.TRUE, Atom.Basic.FALSE);
  }

  @Test
  void aPathThatNeverMadeAnObjectSaysNothingOfItsFields() {
    List<Obj> made = new ArrayList<>();
    memory.merge(
        List.of(
            path(() -> {}),
            path(
                () -> {
                  made.add(table());
                  memory.set(made.get(0), "flag", Value.TRUE);
                })));
    assertThat(memory.get(made.get(0), "flag").atoms()).containsExactly(Atom.Basic.TRUE);
  }

  @Test
  void oneWalkDoesNotWriteToAnothersObjects() {
    Obj table = table();
    memory.set(table, "flag", Value.FALSE);
    new Memory().set(table, "flag", Value.TRUE);
    assertThat(table.recorded("flag").atoms()).containsExactly(Atom.Basic.FALSE);
  }

  @Test
  void marksAreFoundInsideTablesThatContainThemselves() {
    Obj table = table();
    memory.set(table, "self", Value.of(table));
    memory.set(table, "coins", Value.SOME.marked(Marks.LOADED));
    assertThat(memory.deepMarks(Value.of(table))).isEqualTo(Marks.LOADED);
  }
}
