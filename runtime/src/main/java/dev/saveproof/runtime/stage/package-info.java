/**
 * Directs one simulated run and keeps its accounts. A {@link dev.saveproof.runtime.stage.Stage}
 * lets players come, make progress and go; its {@link dev.saveproof.runtime.stage.Ledger} knows
 * what their saves must then hold. {@link dev.saveproof.runtime.stage.Knowledge} is what it needs
 * to know about the game.
 */
package dev.saveproof.runtime.stage;
