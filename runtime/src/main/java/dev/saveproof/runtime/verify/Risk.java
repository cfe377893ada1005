package dev.saveproof.runtime.verify;

/**
 * A loss that happens only if Roblox behaves in a way that its documentation leaves open.
 *
 * @param assumption completes "if ...", as in "PlayerRemoving does not fire during a shutdown"
 */
public record Risk(String assumption, Loss loss) {}
