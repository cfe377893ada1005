package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** Hears of every call to a host function, which is often enough to tell where time goes. */
public interface Profiler {
  /** The caller is null if it is another host function. */
  void hostCalled(Vm vm, @Nullable Closure caller);
}
