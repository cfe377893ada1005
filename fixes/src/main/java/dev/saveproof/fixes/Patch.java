package dev.saveproof.fixes;

import java.util.List;

/**
 * Edits that belong together, in one file or several.
 *
 * @param summary what they do, in one lower-case line, with the game's names between backticks
 */
public record Patch(String summary, List<Edit> edits) {}
