/**
 * The build step that {@code saveproof} and {@code saveproof.cmd} share. It runs from source before
 * anything is built, so it is one file and needs only the JDK.
 */
package dev.saveproof.launcher;
