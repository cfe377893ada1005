/**
 * The Language Server Protocol, over {@link dev.saveproof.core.editor.EditorSession}. Start at
 * {@link dev.saveproof.cli.lsp.Connection}. No other command loads this package or its libraries.
 */
package dev.saveproof.cli.lsp;
