package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Level;

/** A terminal colour. All are among the basic ones, which follow the user's theme. */
enum Ink {
  PLAIN(""),
  BOLD("1"),
  RED("1;31"),
  GREEN("1;32"),
  YELLOW("1;33"),
  MAGENTA("1;35"),
  CYAN("36");

  final String code;

  Ink(String code) {
    this.code = code;
  }

  static Ink of(Level level) {
    return level == Level.ERROR ? RED : level == Level.WARNING ? YELLOW : GREEN;
  }
}
