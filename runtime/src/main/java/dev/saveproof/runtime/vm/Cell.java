package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** A local variable that closures share because it is both captured and assigned. */
final class Cell {
  final String name;

  /** The value if it is a number, else NaN: the same scheme as a {@link Registers register}. */
  double number = Double.NaN;

  @Nullable Object object;
  int mark;

  Cell(String name) {
    this.name = name;
  }

  @Nullable Object get() {
    return Double.isNaN(number) ? object : (Object) number;
  }

  void set(@Nullable Object value) {
    number = value instanceof Double boxed ? boxed : Double.NaN;
    object = value;
  }
}
