/**
 * The parser behind {@link dev.saveproof.grammar.Luau}, and the only package that sees ANTLR. Start
 * at {@code LuauParser.g4}: {@code Scanner} feeds it, its actions call the builders, and {@code
 * Diagnosis} words its first error.
 */
package dev.saveproof.grammar.parser;
