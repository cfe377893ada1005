package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.StackFrame;
import dev.saveproof.runtime.vm.Vm;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reduces call stacks to their script lines. */
public final class Stacks {
  private static final int MAX_LINES = 24;

  private Stacks() {}

  /** The lines that are running now, innermost first, through the threads that started them. */
  public static List<Location> current(Vm vm) {
    Coroutine running = vm.running();
    if (running == null || running.depth() <= 2 * MAX_LINES) {
      return lines(vm.stack());
    }
    return lines(IntStream.range(0, MAX_LINES).mapToObj(running::frame).toList());
  }

  /** Where an error was raised, and the calls that led there. */
  static List<Location> of(LuauError error) {
    List<Location> lines = new ArrayList<>(lines(error.stack()));
    Location raisedAt = error.location();
    if (raisedAt != null && (lines.isEmpty() || !lines.get(0).equals(raisedAt))) {
      lines.add(0, raisedAt);
    }
    return lines;
  }

  public static List<Location> lines(List<StackFrame> frames) {
    List<Location> lines = new ArrayList<>();
    for (StackFrame frame : frames) {
      if (frame.location() != null && lines.size() < MAX_LINES) {
        lines.add(frame.location());
      }
    }
    return lines;
  }
}
