/** Rules about what a game does when a request fails. */
package dev.saveproof.rules.failure;
