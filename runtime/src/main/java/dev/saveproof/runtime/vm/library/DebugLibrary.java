package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.StackFrame;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayList;
import java.util.List;

/** {@code debug}. */
final class DebugLibrary {
  private DebugLibrary() {}

  static Library create() {
    return new Library()
        .function("info", DebugLibrary::info)
        .function("traceback", DebugLibrary::traceback);
  }

  private static Object info(Args args) {
    int first = args.get(0) instanceof Coroutine ? 1 : 0;
    Coroutine co = args.get(0) instanceof Coroutine other ? other : args.coroutine();
    StackFrame frame = null;
    if (args.get(0) instanceof LuauFunction function) {
      frame = new StackFrame(function, function instanceof Closure own ? own.location() : null);
    } else {
      Library.check(
          args, Values.toNumber(args.get(first)) != null, first, "function or level expected");
      int level = level(args, first, 0);
      if (level < co.depth()) {
        frame = co.frame(level);
      }
    }
    String options = args.string(first + 1);
    return frame == null ? Values.NONE : describe(args, first + 1, options, frame);
  }

  private static Object describe(Args args, int index, String options, StackFrame frame) {
    Location location = frame.location();
    List<Object> results = new ArrayList<>();
    for (int i = 0; i < options.length(); i++) {
      Library.check(args, options.indexOf(options.charAt(i)) == i, index, "duplicate option");
      switch (options.charAt(i)) {
        case 's' -> results.add(location == null ? "[C]" : location.program().name());
        case 'l' -> results.add(location == null ? -1 : location.line());
        case 'n' -> results.add(frame.function().name());
        case 'f' -> results.add(frame.function());
        case 'a' -> {
          Closure closure = frame.function() instanceof Closure own ? own : null;
          results.add(closure == null ? 0 : closure.parameterCount());
          results.add(closure == null || closure.isVariadic());
        }
        default -> throw args.error(index, "invalid option");
      }
    }
    return results.toArray();
  }

  private static int level(Args args, int index, int otherwise) {
    int level = args.integer(index, otherwise);
    Library.check(args, level >= 0, index, "level can't be negative");
    return level;
  }

  private static Object traceback(Args args) {
    int first = args.get(0) instanceof Coroutine ? 1 : 0;
    Coroutine co = args.get(0) instanceof Coroutine other ? other : args.coroutine();
    Text trace = new Text(args.vm());
    if (!args.isNil(first)) {
      trace.add(args.string(first)).add('\n');
    }
    args.vm().charge(4L * co.depth());
    int start = level(args, first + 1, co == args.coroutine() ? 1 : 0);
    for (int level = start; level < co.depth(); level++) {
      StackFrame frame = co.frame(level);
      if (frame.location() != null) {
        trace.add(frame.toString()).add('\n');
      }
    }
    return trace.toString();
  }
}
