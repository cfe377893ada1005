/**
 * Instance trees, and how a require finds its module. Start at {@link
 * dev.saveproof.game.tree.Place}.
 */
package dev.saveproof.game.tree;
