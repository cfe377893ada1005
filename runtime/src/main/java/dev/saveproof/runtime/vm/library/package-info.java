/**
 * Luau's standard library, written against the host API. Start at {@link
 * dev.saveproof.runtime.vm.library.StandardLibrary}.
 */
package dev.saveproof.runtime.vm.library;
