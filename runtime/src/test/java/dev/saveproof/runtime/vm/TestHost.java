package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.library.PlainScript;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A host that keeps what it is told. */
final class TestHost implements Host {
  final StringBuilder printed = new StringBuilder();
  final List<LimitExceeded> limits = new ArrayList<>();
  final List<Object> roots = new ArrayList<>();
  final Vm vm;
  boolean clearsWeakTables;

  TestHost() {
    this(Limits.DEFAULT, 1);
  }

  TestHost(Limits limits, long seed) {
    vm = new Vm(this, limits, seed);
  }

  static Program compile(String source) {
    return Program.compile(source.getBytes(StandardCharsets.UTF_8), "test");
  }

  Coroutine start(String source) {
    return PlainScript.start(vm, compile(source));
  }

  /** What a script prints. It must run to its end. */
  String run(Program program) {
    Outcome outcome = PlainScript.start(vm, program).resume();
    if (!(outcome instanceof Outcome.Returned)) {
      throw new AssertionError(outcome);
    }
    return printed.toString();
  }

  String run(String source) {
    return run(compile(source));
  }

  @Override
  public void print(String line) {
    printed.append(line).append('\n');
  }

  @Override
  public double unixTime() {
    return 1_700_000_000.5;
  }

  @Override
  public double clock() {
    return 12.5;
  }

  @Override
  public void roots(Consumer<Object> out) {
    roots.forEach(out);
  }

  @Override
  public boolean clearsWeakTables() {
    return clearsWeakTables;
  }

  @Override
  public void limitReached(LimitExceeded limit) {
    limits.add(limit);
  }
}
