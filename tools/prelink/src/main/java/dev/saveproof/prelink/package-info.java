/**
 * A build step that takes run-time linking out of the command line's start-up. See {@code Prelink}.
 */
package dev.saveproof.prelink;
