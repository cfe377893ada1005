/** Runs one plain Luau file on the runtime's VM, with real clocks and no engine. */
package dev.saveproof.core.run;
