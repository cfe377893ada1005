/** Rules about receipt handlers, which must store what was paid for exactly once. */
package dev.saveproof.rules.purchase;
