package dev.saveproof.runtime.vm;

/** The library functions that the interpreter knows well enough to run on its registers. */
public enum Intrinsic {
  NEXT
}
