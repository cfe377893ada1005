package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Outcome;
import dev.saveproof.runtime.vm.Values;
import org.jspecify.annotations.Nullable;

/** {@code coroutine}. */
final class CoroutineLibrary {
  private CoroutineLibrary() {}

  static Library create() {
    return new Library()
        .function("create", args -> args.vm().newCoroutine(args.function(0)))
        .function("running", args -> args.vm().running())
        .function("status", args -> thread(args).status().toString())
        .function("wrap", CoroutineLibrary::wrap)
        .function("yield", args -> args.yieldValues(args.from(0)))
        .function("isyieldable", args -> args.coroutine().isYieldable())
        .function("close", CoroutineLibrary::close)
        .function("resume", CoroutineLibrary::resume);
  }

  private static Coroutine thread(Args args) {
    return args.object(0, Coroutine.class, "thread");
  }

  private static Object resume(Args args) {
    Outcome outcome = start(thread(args), args.from(1));
    return outcome instanceof Outcome.Failed failed
        ? Values.of(false, failed.error().value())
        : Library.prepend(true, values(outcome));
  }

  private static Object wrap(Args creation) {
    Coroutine co = creation.vm().newCoroutine(creation.function(0));
    HostFunction.Body resume =
        args -> {
          Outcome outcome = start(co, args.from(0));
          if (outcome instanceof Outcome.Failed failed) {
            throw BaseLibrary.raise(args, failed.error().value(), 1).causedBy(failed.error());
          }
          return values(outcome);
        };
    return new HostFunction("", resume).holding(co);
  }

  private static Outcome start(Coroutine co, @Nullable Object[] arguments) {
    if (arguments.length > Library.MAX_RESULTS) {
      throw new LuauError("too many arguments to resume");
    }
    Coroutine.Status status = co.status();
    return status == Coroutine.Status.SUSPENDED
        ? co.resume(arguments)
        : new Outcome.Failed(LuauError.of("cannot resume " + status + " coroutine"));
  }

  private static @Nullable Object[] values(Outcome outcome) {
    if (outcome instanceof Outcome.Stopped stopped) {
      throw stopped.limit();
    }
    @Nullable Object[] values =
        outcome instanceof Outcome.Yielded yielded
            ? yielded.values()
            : ((Outcome.Returned) outcome).values();
    if (values.length >= Library.MAX_RESULTS) {
      throw new LuauError("too many results to resume");
    }
    return values;
  }

  private static Object close(Args args) {
    Coroutine co = thread(args);
    LuauError error = co.error();
    co.close();
    return error == null ? true : Values.of(false, error.value());
  }
}
