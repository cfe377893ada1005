/**
 * The command line: a thin layer on the facade in {@code core}. A command's class is loaded only
 * when it is asked for. Start at {@link dev.saveproof.cli.Main}.
 */
package dev.saveproof.cli;
