package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Start;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Stat;

/** The ways to begin a walk. */
sealed interface Restart extends Start {
  record Call(Atom.Closure closure, Values arguments) implements Restart {}

  record Loop(Stat statement, Frame frame) implements Restart {}

  record Request(Value stores, Values arguments, Frame frame) implements Restart {}
}
