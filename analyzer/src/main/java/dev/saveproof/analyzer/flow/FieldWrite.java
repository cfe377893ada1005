package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.Expr;
import org.jspecify.annotations.Nullable;

/**
 * One place where a table gets an entry.
 *
 * @param site the assignment's target, the constructor's value, or the call that inserts
 * @param key present when it is computed
 * @param value present when it is the first value of one expression
 */
public record FieldWrite(Site site, @Nullable Expr key, @Nullable Expr value) {}
