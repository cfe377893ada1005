/**
 * The instance tree. Every documented class has its members, from {@code classes.txt}; {@link
 * dev.saveproof.runtime.engine.instance.Bindings} gives behaviour to those that matter, and the
 * rest answer with a default of their type. {@link dev.saveproof.runtime.engine.instance.Gaps}
 * decides what to make up for content that only the place file holds.
 */
package dev.saveproof.runtime.engine.instance;
