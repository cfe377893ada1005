/** Rules about how stores are named and keys are built. */
package dev.saveproof.rules.layout;
