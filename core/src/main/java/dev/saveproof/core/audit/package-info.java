/**
 * The launch checklist, judged on evidence from both engines, and the map of a game's stores,
 * budgets and deletion templates. Start at {@link dev.saveproof.core.audit.Auditor}.
 */
package dev.saveproof.core.audit;
