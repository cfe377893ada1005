package dev.saveproof.analyzer.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An id that is used, as a number, for a key of a stored table.
 *
 * @param key where it is used
 */
public record NumericKey(Site key, Site write) {
  /** No array has an item here, so a larger constant is an id. */
  private static final double MAX_POSITION = 10_000;

  private static final List<String> ID_MEMBERS =
      List.of("ProductId", "AssetId", "PlaceId", "GamePassId", "CreatorId");

  /** One for each table. */
  public static List<NumericKey> all(Analysis analysis) {
    Contents contents = Contents.of(analysis);
    List<NumericKey> found = new ArrayList<>();
    for (Contents.Table table : contents.tables()) {
      NumericKey first = firstIn(contents.origins, table);
      if (first != null && !isConvertedBack(contents.origins, table)) {
        found.add(first);
      }
    }
    return found;
  }

  private static @Nullable NumericKey firstIn(Origins origins, Contents.Table table) {
    for (Tables.Item item : table.items()) {
      Term key = item.key();
      Term value = item.value();
      if (key == null || value == null || value.node() instanceof Expr.Nil) {
        continue;
      }
      for (Origin origin : origins.of(key)) {
        if (isId(origin) && Contents.isCertain(origin)) {
          return new NumericKey(key.site(), table.part().write());
        }
      }
    }
    return null;
  }

  private static boolean isId(Origin origin) {
    if (origin.written() instanceof Expr.Num num) {
      return num.value() > MAX_POSITION;
    }
    if (origin.kind() == Origin.Kind.PARAMETER) {
      if (origin.name().startsWith("Prompt") && origin.name().endsWith("PurchaseFinished")) {
        return origin.term().position() == 1;
      }
      List<Variable> variables = origin.variables();
      return !variables.isEmpty()
          && "number".equals(variables.get(0).typeName())
          && variables.get(0).name().endsWith("Id");
    }
    return origin.isUserId()
        || (origin.kind() == Origin.Kind.MEMBER && ID_MEMBERS.contains(origin.name()));
  }

  /** Whether some loop turns the keys of this table, or of loaded data, back into numbers. */
  private static boolean isConvertedBack(Origins origins, Contents.Table table) {
    for (Unit unit : origins.flow().program().own()) {
      Outline outline = unit.outline();
      Variable convert = outline.global("tonumber");
      for (Expr use : convert == null ? List.<Expr>of() : convert.reads()) {
        Variable key =
            outline.parent(use) instanceof Expr.Call call && !call.arguments().isEmpty()
                ? outline.variable(call.arguments().get(0))
                : null;
        if (key != null
            && !key.isProvided()
            && key.writes().get(0).position() == 0
            && key.writes().get(0).statement() instanceof Stat.GenericFor loop
            && isLoadedForm(origins, Tables.source(Term.of(new Site(unit, loop))), table)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isLoadedForm(Origins origins, Term source, Contents.Table table) {
    for (Origin origin : origins.of(source)) {
      if (origin.site().equals(table.origin().site())
          || (origin.kind() == Origin.Kind.LOADED
              && (origin.base() == null || origin.name().equalsIgnoreCase(table.name())))) {
        return true;
      }
    }
    return false;
  }
}
