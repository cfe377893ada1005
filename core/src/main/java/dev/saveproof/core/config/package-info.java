/** Finds and reads saveproof.toml. Start at {@link dev.saveproof.core.config.Configuration}. */
package dev.saveproof.core.config;
