/**
 * The Maven goals, a thin layer on {@link dev.saveproof.core.Saveproof}. Start at {@link
 * dev.saveproof.maven.CheckMojo}.
 */
package dev.saveproof.maven;
