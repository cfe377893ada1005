/**
 * The Luau virtual machine and the API through which a host drives it. Knows nothing of Roblox.
 *
 * <p>Start at {@link dev.saveproof.runtime.vm.Vm}; {@link dev.saveproof.runtime.vm.Values} says how
 * Luau values look in Java. A {@link dev.saveproof.runtime.vm.Program} and a stateless host
 * function or object may be shared between threads. Everything else belongs to one VM, which one
 * Java thread uses at a time.
 */
package dev.saveproof.runtime.vm;
