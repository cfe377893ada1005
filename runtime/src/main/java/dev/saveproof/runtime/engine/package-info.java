/**
 * The simulated Roblox engine: game servers that share one data store backend, in virtual time.
 *
 * <p>Start at {@link dev.saveproof.runtime.engine.World}, then {@link
 * dev.saveproof.runtime.engine.Server}. A world belongs to one Java thread, and everything in it
 * follows from its seed. The engine judges nothing: it only writes down what happened.
 */
package dev.saveproof.runtime.engine;
