package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** A line of a script, counted from 1. */
public record Location(Program program, int line) {
  /** As in an error message: the program's name and the line. */
  @Override
  public String toString() {
    return program.name() + ":" + line;
  }

  /** What Luau puts before a message that comes from there. */
  public static String prefix(@Nullable Location location) {
    return location == null ? "" : location + ": ";
  }
}
