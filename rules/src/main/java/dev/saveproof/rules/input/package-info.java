/** Rules about the input itself, rather than about what a game does. */
package dev.saveproof.rules.input;
