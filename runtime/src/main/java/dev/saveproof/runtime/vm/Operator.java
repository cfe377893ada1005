package dev.saveproof.runtime.vm;

/** The arithmetic operators and concatenation. */
public enum Operator {
  ADD("add"),
  SUBTRACT("sub"),
  MULTIPLY("mul"),
  DIVIDE("div"),
  FLOOR_DIVIDE("idiv"),
  MODULO("mod"),
  POWER("pow"),
  NEGATE("unm"),
  CONCAT("concat");

  final String event;
  final String metamethod;

  Operator(String event) {
    this.event = event;
    this.metamethod = ("__" + event).intern();
  }
}
