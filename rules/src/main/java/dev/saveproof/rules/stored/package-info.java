/** Rules about what goes into a stored value. */
package dev.saveproof.rules.stored;
