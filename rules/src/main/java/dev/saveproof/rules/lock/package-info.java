/** Rules about session locks, which keep a save to one server at a time. */
package dev.saveproof.rules.lock;
