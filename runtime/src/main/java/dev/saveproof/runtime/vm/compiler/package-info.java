/**
 * Turns a syntax tree into immutable register code. Start at {@link
 * dev.saveproof.runtime.vm.compiler.Compiler}; {@link dev.saveproof.runtime.vm.compiler.Op} lists
 * the instructions.
 */
package dev.saveproof.runtime.vm.compiler;
