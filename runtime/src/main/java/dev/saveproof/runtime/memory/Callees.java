package dev.saveproof.runtime.memory;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.Slot;
import dev.saveproof.runtime.vm.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions in a server's memory that a file declares, and that pass a test. */
public final class Callees {
  private static final String WORD = "Example";

  private final Memory memory;

  /** Each with the table that has it as a field, if any. */
  private final Map<Closure, @Nullable Table> homes = new LinkedHashMap<>();

  public Callees(Memory memory, SourceFile file, Predicate<Closure> isWanted) {
    this.memory = memory;
    for (Heap.Node node : memory.heap().nodes()) {
      for (Slot slot : node.slots) {
        if (slot.get() instanceof Closure closure
            && file.equals(closure.location().program().file())
            && !closure.isChunk()
            && isWanted.test(closure)) {
          homes.putIfAbsent(closure, slot.table());
        }
      }
    }
  }

  /**
   * Ways to call each function, with numbers and then with words where its parameters suggest
   * nothing.
   */
  public List<Runnable> callsFor(Instance player) {
    Server server = memory.server();
    Set<Location> seen = new HashSet<>();
    List<Runnable> calls = new ArrayList<>();
    homes.forEach(
        (closure, home) -> {
          if (!seen.add(closure.location())) {
            return;
          }
          Move move = new Move(closure.location(), closure.name(), Move.Trigger.SCRIPT, null);
          @Nullable Object[] numbers =
              Guesses.arguments(
                  move, closure, player, memory.receiver(home, player.state(User.class)), null);
          for (Object unknown : List.of(1.0, WORD, player)) {
            @Nullable Object[] arguments =
                Stream.of(numbers)
                    .map(guess -> Objects.equals(guess, 1.0) ? unknown : guess)
                    .toArray();
            if (unknown instanceof Double || !Arrays.equals(arguments, numbers)) {
              calls.add(() -> server.perform(() -> server.scheduler().spawn(closure, arguments)));
            }
          }
        });
    return calls;
  }
}
