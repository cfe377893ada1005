/** Rules about loading a player's save and writing it during a visit. */
package dev.saveproof.rules.session;
