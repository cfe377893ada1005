/** Installs the reference module in a game. Start at {@link dev.saveproof.core.init.Installer}. */
package dev.saveproof.core.init;
