package dev.saveproof.grammar.parser;

/** How a statement declares its names. */
enum Declaring {
  LOCAL(false, false),
  CONSTANT(true, false),
  EXPORTED_LOCAL(false, true),
  EXPORTED_CONSTANT(true, true);

  final boolean isConstant;
  final boolean isExported;

  Declaring(boolean isConstant, boolean isExported) {
    this.isConstant = isConstant;
    this.isExported = isExported;
  }
}
