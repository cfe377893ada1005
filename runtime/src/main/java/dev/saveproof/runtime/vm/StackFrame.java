package dev.saveproof.runtime.vm;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An active call. A host function has no location. */
public record StackFrame(LuauFunction function, @Nullable Location location) {
  static @Nullable Location innermostLocation(List<StackFrame> stack) {
    for (StackFrame frame : stack) {
      if (frame.location != null) {
        return frame.location;
      }
    }
    return null;
  }

  /** As a line of {@code debug.traceback}. */
  @Override
  public String toString() {
    return (location == null ? "[C]" : location.toString())
        + (function.name().isEmpty() ? "" : " function " + function.name());
  }
}
