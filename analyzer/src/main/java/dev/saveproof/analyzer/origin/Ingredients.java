package dev.saveproof.analyzer.origin;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a string or a number is computed from. */
public final class Ingredients {

  /** Methods whose result is made of their receiver and arguments. */
  private static final Set<String> PLAIN_METHODS =
      Set.of(
          "format",
          "lower",
          "upper",
          "sub",
          "gsub",
          "rep",
          "reverse",
          "byte",
          "ToIsoDate",
          "FormatUniversalTime",
          "FormatLocalTime",
          "NextNumber",
          "NextInteger",
          "UrlEncode");

  private Ingredients() {}

  static List<Origin> of(Origins origins, List<Origin> results, int limit) {
    List<Origin> all = new ArrayList<>();
    Set<Term> seen = new HashSet<>();
    Deque<Origin> todo = new ArrayDeque<>(results);
    while (!todo.isEmpty() && all.size() < limit) {
      Origin next = todo.remove();
      if (seen.add(next.term()) || next.kind() == Origin.Kind.CLIENT) {
        all.add(next);
        for (Term operand : operands(origins, next)) {
          todo.addAll(origins.of(operand));
        }
        Origin base = next.base();
        if (base != null && (base.isClock() || base.is(Origin.Kind.BUILTIN, "os.date"))) {
          todo.add(base);
        }
      }
    }
    return all;
  }

  /** What an origin is directly computed from. */
  public static List<Term> operands(Origins origins, Origin origin) {
    Node node = origin.term().node();
    List<Expr> exprs = new ArrayList<>();
    if (origin.written() instanceof Expr.Binary binary) {
      exprs.addAll(List.of(binary.left(), binary.right()));
    } else if (origin.written() instanceof Stat.CompoundAssign assign) {
      exprs.addAll(List.of(assign.target(), assign.value()));
    } else if (origin.written() instanceof Expr.Unary unary) {
      exprs.add(unary.operand());
    } else if (origin.written() instanceof Expr.Interpolation text) {
      exprs.addAll(text.values());
    } else if (origin.is(Origin.Kind.BUILTIN, "table.concat") && node instanceof Expr.Call call) {
      return call.arguments().isEmpty()
          ? List.of()
          : items(origins, origin.term().at(call.arguments().get(0)));
    } else if (origin.kind() == Origin.Kind.BUILTIN && node instanceof Expr.Call call) {
      exprs.addAll(call.arguments());
    } else if (node instanceof Expr.MethodCall call && PLAIN_METHODS.contains(origin.name())) {
      exprs.add(call.object());
      exprs.addAll(call.arguments());
    }
    List<Term> operands = new ArrayList<>();
    for (Expr expr : exprs) {
      operands.add(origin.term().at(expr));
    }
    return operands;
  }

  private static List<Term> items(Origins origins, Term list) {
    List<Term> items = new ArrayList<>();
    for (Origin table : origins.of(list)) {
      for (Tables.Item item : origins.tables().items(table)) {
        if (item.value() != null) {
          items.add(item.value());
        }
      }
    }
    return items;
  }
}
