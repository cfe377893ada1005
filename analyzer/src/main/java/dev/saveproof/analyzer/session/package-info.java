/**
 * When a player save is written, and what goes wrong between a join and the server's end. Each
 * public class answers one question, mostly with a {@link dev.saveproof.analyzer.save.Visit}.
 */
package dev.saveproof.analyzer.session;
