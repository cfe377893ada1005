package dev.saveproof.core.editor;

import dev.saveproof.core.fix.FixStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A patch for one finding, as far as it has been tried.
 *
 * @param id names it to {@link EditorSession#awaitRepair}
 * @param status null while it is being verified
 * @param evidence what was shown, or why nothing was
 */
public record Repair(
    int id, String summary, @Nullable FixStatus status, String evidence, List<Change> changes) {}
