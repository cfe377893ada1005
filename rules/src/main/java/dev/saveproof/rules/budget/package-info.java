/** Rules about how often requests are made. */
package dev.saveproof.rules.budget;
