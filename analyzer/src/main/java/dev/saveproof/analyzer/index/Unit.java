package dev.saveproof.analyzer.index;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.Script;
import dev.saveproof.grammar.tree.Node;

/** A script that parses, with its outline. */
public final class Unit {
  private final int id;
  private final Script script;
  private final Outline outline;

  Unit(int id, Script script, Outline outline) {
    this.id = id;
    this.script = script;
    this.outline = outline;
  }

  /** Unique in the program, counted from 0. */
  public int id() {
    return id;
  }

  public Script script() {
    return script;
  }

  public Outline outline() {
    return outline;
  }

  public boolean isModule() {
    return script.role() == Script.Role.MODULE;
  }

  public Span span(Node node) {
    return new Span(script.file(), node.start(), node.end());
  }
}
