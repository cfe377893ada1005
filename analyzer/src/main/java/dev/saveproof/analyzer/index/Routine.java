package dev.saveproof.analyzer.index;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;

/** What one function contains, leaving out the functions inside it. */
public record Routine(List<Stat.Return> returns, List<Expr.Varargs> varargs) {}
