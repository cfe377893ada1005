/**
 * Roblox's value types. Those that games compute with or store are real; the rest keep what they
 * were made from, and make up anything else that is asked of them.
 */
package dev.saveproof.runtime.engine.datatype;
