/**
 * Keeps the findings of open games up to date for an editor, and knows nothing of its protocol.
 * Start at {@link dev.saveproof.core.editor.EditorSession}, which schedules the work. An {@code
 * OpenGame} lays unsaved text over what is on disk, and its {@code Rechecker} analyses only the
 * places that an edit can have changed.
 */
package dev.saveproof.core.editor;
