package dev.saveproof.core.editor;

import org.jspecify.annotations.Nullable;

/**
 * Text for the editor to put in place of an extent.
 *
 * @param version of the document that it was made for, if that is open
 */
public record Change(Extent extent, @Nullable Integer version, String text) {}
