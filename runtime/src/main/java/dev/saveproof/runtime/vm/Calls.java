package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.Prototype;
import org.jspecify.annotations.Nullable;

/** Starts and ends calls, and carries errors to the host function that catches them. */
final class Calls {
  /** Luau's limit on calls that pass through the host, which here use the Java stack. */
  static final int MAX_NESTING = 200;

  private static final int NO_CALL = -1;
  private static final String HANDLER_FAILED = "error in error handling";

  private Calls() {}

  /** Starts a coroutine, or continues the host function that suspended it. */
  static void resume(Coroutine co, @Nullable Object[] values, @Nullable LuauError failure) {
    boolean started = co.depth > 0;
    co.put(started ? co.firstFree() : 1, values);
    run(co, 0, started ? NO_CALL : 0, failure);
  }

  /** {@link Vm#call}: whatever happens, the caller finds the stack as it left it. */
  static @Nullable Object[] callFromHost(
      Coroutine co, @Nullable Object function, @Nullable Object[] arguments) {
    int depth = co.depth;
    if (!co.vm.isRunning()) {
      co.vm.meter.startTurn();
    }
    try {
      return callForAll(co, function, arguments);
    } finally {
      co.depth = depth;
    }
  }

  /** Calls a metamethod for its first result. An error leaves its frames for the handler to see. */
  static @Nullable Object callMetamethod(Vm vm, Object function, @Nullable Object... arguments) {
    return Values.first(callMetamethodForAll(vm, function, arguments));
  }

  static @Nullable Object[] callMetamethodForAll(
      Vm vm, Object function, @Nullable Object... arguments) {
    Coroutine co = vm.current;
    boolean fromScript = co.depth > 0 && co.frames[co.depth - 1].closure != null;
    return fromScript ? callForAll(co, function, arguments) : callFromHost(co, function, arguments);
  }

  private static @Nullable Object[] callForAll(
      Coroutine co, @Nullable Object function, @Nullable Object[] arguments) {
    Vm vm = co.vm;
    int top = co.top;
    int at = co.firstUnused();
    vm.nesting++;
    co.barriers++;
    try {
      if (vm.nesting == MAX_NESTING) {
        throw examine(co, overflow(vm, "C stack overflow"));
      } else if (vm.nesting >= withMargin(MAX_NESTING)) {
        throw LuauError.of(HANDLER_FAILED);
      }
      co.stageCall(at, function, arguments);
      run(co, co.depth, at, null);
      return co.registers.slice(at, co.top);
    } finally {
      co.top = top;
      co.barriers--;
      vm.nesting--;
    }
  }

  /** A limit with the extra room that the handler of an overflow gets. */
  static int withMargin(int limit) {
    return limit + limit / 8;
  }

  /** An error that scripts may catch, as in Luau, and of which the host hears regardless. */
  static LuauError overflow(Vm vm, String message) {
    vm.host().limitReached(new LimitExceeded(LimitExceeded.Kind.STACK, message, vm.stack()));
    return Errors.runtime(message);
  }

  /** Runs the calls above {@code floor}, beginning with a staged call or an error if given. */
  private static void run(Coroutine co, int floor, int staged, @Nullable LuauError failure) {
    LuauError error = failure == null ? null : examine(co, failure);
    int call = staged;
    while (true) {
      int catcher = error == null ? floor : findCatcher(co, floor, error);
      try {
        if (error != null) {
          deliver(co, catcher, error);
        } else if (call != NO_CALL) {
          call(co, call, co.top, Frame.ALL);
        }
        Interpreter.execute(co, floor);
        return;
      } catch (LuauError thrown) {
        error = examine(co, thrown);
        call = NO_CALL;
        co.yielded = null;
      }
    }
  }

  /** Notes where a new error comes from, while the stack still shows it. */
  private static LuauError examine(Coroutine co, LuauError error) {
    if (error.location == null) {
      error.location = co.vm.location();
      error.stack = co.stack();
      error.nesting = co.vm.nesting;
    }
    if (error.blame != LuauError.Blame.NOBODY) {
      Location location = co.depth > 0 ? co.frame(0).location() : null;
      if (location == null && error.blame == LuauError.Blame.CALLER && co.depth > 1) {
        location = co.frame(1).location();
      }
      error.value = Location.prefix(location) + error.value;
      error.blame = LuauError.Blame.NOBODY;
    }
    co.vm.meter.owe(Sizes.ERROR_STEPS);
    return error;
  }

  private static int findCatcher(Coroutine co, int floor, LuauError error) {
    for (int depth = co.depth - 1; depth >= floor; depth--) {
      Frame frame = co.frames[depth];
      if (frame.closure == null && frame.waiting && frame.continuation != Continuation.RETURN) {
        return depth;
      }
    }
    throw error;
  }

  private static void deliver(Coroutine co, int catcher, LuauError error) {
    Frame frame = co.frames[catcher];
    frame.waiting = false;
    Object handler = frame.continuation.errorHandler();
    LuauError handled = handler == null ? error : handle(co, handler, error);
    co.depth = catcher + 1;
    finishHost(co, frame, frame.continuation.failed(handled));
  }

  /** Runs an error handler as deep in both stacks as the error was raised. */
  private static LuauError handle(Coroutine co, Object handler, LuauError error) {
    int nesting = co.vm.nesting;
    co.vm.nesting = Math.max(nesting, error.nesting);
    co.errorHandlers++;
    try {
      return LuauError.of(Values.first(callFromHost(co, handler, Values.of(error.value))));
    } catch (LuauError second) {
      return LuauError.of(HANDLER_FAILED);
    } finally {
      co.errorHandlers--;
      co.vm.nesting = nesting;
    }
  }

  /** Starts calling a register with the arguments after it. A host function may finish at once. */
  static void call(Coroutine co, int function, int argumentsEnd, int wanted) {
    Object callee = co.registers.get(function);
    int end = argumentsEnd;
    if (!(callee instanceof LuauFunction)) {
      LuauFunction handler = callHandler(co.vm, callee);
      if (handler == null) {
        throw Errors.attempt(co.vm, "call", callee);
      }
      co.stageCall(function, handler, co.registers.slice(function, end));
      callee = handler;
      end++;
    }
    if (callee instanceof HostFunction host) {
      Frame frame = co.push(function + 1, wanted, null);
      frame.top = end;
      frame.staged = false;
      frame.waiting = false;
      co.vm.meter.charge(1);
      if (co.vm.profiler != null && co.depth > 1) {
        co.vm.profiler.hostCalled(co.vm, co.frames[co.depth - 2].closure);
      }
      finishHost(co, frame, host.body.call(new Args(co, frame, host.name())));
    } else {
      enter(co, (Closure) callee, function + 1, end, wanted);
    }
  }

  static @Nullable LuauFunction callHandler(Vm vm, @Nullable Object callee) {
    if (callee instanceof HostObject object) {
      return object.callHandler(vm);
    }
    return Operators.metamethod(vm, callee, "__call") instanceof LuauFunction handler
        ? handler
        : null;
  }

  static void enter(Coroutine co, Closure closure, int base, int argumentsEnd, int wanted) {
    Prototype prototype = closure.prototype;
    co.reserve(base + prototype.registerCount);
    int parametersEnd = base + prototype.parameterCount;
    if (!co.vm.meter.spend(prototype.steps)) {
      throw co.vm.meter.exhausted();
    }
    @Nullable Object[] varargs = Values.NONE;
    if (argumentsEnd < parametersEnd) {
      co.registers.clear(argumentsEnd, parametersEnd);
    } else if (prototype.isVariadic) {
      varargs = co.registers.slice(parametersEnd, argumentsEnd);
    }
    Frame frame = co.push(base, wanted, closure);
    frame.pc = 0;
    if (prototype.isVariadic) {
      frame.varargs = varargs;
      co.vm.meter.allocate(Sizes.ELEMENT * varargs.length);
    }
  }

  /** Ends the innermost call, whose results are in a range of registers. */
  static void leave(Coroutine co, Frame frame, int from, int end) {
    int to = frame.base - 1;
    int count = frame.wanted == Frame.ALL ? end - from : Math.min(end - from, frame.wanted);
    for (int i = 0; i < count; i++) {
      co.registers.copy(from + i, to + i);
    }
    co.registers.clear(to + count, to + frame.wanted);
    co.vm.meter.owe(count >> 3);
    co.top = to + count;
    co.depth--;
  }

  /** Goes on with the innermost call, a host function that has staged a call or has its answer. */
  static void continueHost(Coroutine co, Frame frame) {
    if (frame.staged) {
      frame.staged = false;
      call(co, frame.top, co.top, Frame.ALL);
    } else {
      frame.waiting = false;
      finishHost(co, frame, frame.continuation.returned(co.registers.slice(frame.top, co.top)));
    }
  }

  private static void finishHost(Coroutine co, Frame frame, @Nullable Object result) {
    if (result == Args.PENDING) {
      return;
    }
    int to = frame.base - 1;
    long bytes = 0;
    if (result instanceof Double number) {
      co.registers.set(to, number);
      co.top = to + 1;
    } else if (result instanceof Object[] values) {
      co.put(to, values);
      for (Object value : values) {
        bytes += Sizes.ifNew(value);
      }
    } else {
      co.registers.set(to, Values.normalize(result));
      co.top = to + 1;
      bytes = Sizes.ifNew(result);
    }
    co.registers.clear(co.top, to + frame.wanted);
    co.depth--;
    co.vm.meter.count(bytes);
  }
}
