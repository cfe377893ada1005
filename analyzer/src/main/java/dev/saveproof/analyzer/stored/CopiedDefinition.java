package dev.saveproof.analyzer.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.origin.Globals;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a constant table of definitions that is put into a save whole.
 *
 * @param definition one such entry
 * @param place where it goes into the save
 */
public record CopiedDefinition(Site definition, Site place, Site write) {
  /** Fewer fields take no more room than an id does. */
  private static final int MIN_FIELDS = 2;

  /** One for each table of definitions. */
  public static List<CopiedDefinition> all(Analysis analysis) {
    Contents contents = Contents.of(analysis);
    Map<Site, CopiedDefinition> found = new LinkedHashMap<>();
    for (Contents.Part part : contents.parts) {
      Tables.Item item = part.item();
      // A table of defaults may well be put together from other constants.
      boolean isAddedInPlay = item != null && !item.site().outline().isTopLevel(item.site().node());
      Origin catalogue = isAddedInPlay ? catalogueOf(contents, part.origin()) : null;
      if (item != null && catalogue != null && !part.origin().isTypeTested()) {
        found.putIfAbsent(
            catalogue.site(),
            new CopiedDefinition(part.origin().site(), item.site().site(), part.write()));
      }
    }
    return List.copyOf(found.values());
  }

  /** The table in which it is one of several records of one shape, unless that is saved itself. */
  private static @Nullable Origin catalogueOf(Contents contents, Origin value) {
    Term term = value.term();
    if (!(value.written() instanceof Expr.Table entry)
        || !term.outline().isTopLevel(entry)
        || isAllZero(entry)) {
      return null;
    }
    Node holder = term.outline().parent(entry);
    if (holder != null && Globals.calledBy(term.outline(), holder) == Builtin.SAME) {
      holder = term.outline().parent(holder);
    }
    if (holder instanceof Stat.Assign assign) {
      holder = Syntax.objectOf(assign.targets().get(0));
    }
    for (Origin catalogue :
        holder instanceof Expr ? contents.origins.of(term.at(holder)) : List.<Origin>of()) {
      if (!contents.isStored(catalogue.site()) && hasSibling(contents.origins, catalogue, value)) {
        return catalogue;
      }
    }
    return null;
  }

  private static boolean hasSibling(Origins origins, Origin catalogue, Origin entry) {
    Set<String> fields = fieldsOf(entry.term().outline(), (Expr.Table) entry.term().node());
    for (Tables.Item item : origins.tables().items(catalogue)) {
      for (Origin sibling : item.value() == null ? List.<Origin>of() : origins.of(item.value())) {
        if (sibling.written() instanceof Expr.Table other && !sibling.site().equals(entry.site())) {
          Set<String> shared = fieldsOf(sibling.term().outline(), other);
          shared.retainAll(fields);
          if (shared.size() >= MIN_FIELDS) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Such a table is a player's starting state, and defines nothing. */
  private static boolean isAllZero(Expr.Table entry) {
    for (Expr.Item item : entry.items()) {
      boolean isBlank =
          item.value() instanceof Expr.Bool
              || (item.value() instanceof Expr.Num num && num.value() <= 1)
              || (item.value() instanceof Expr.Table table && table.items().isEmpty());
      if (!isBlank) {
        return false;
      }
    }
    return true;
  }

  private static Set<String> fieldsOf(Outline outline, Expr.Table table) {
    Set<String> fields = new HashSet<>();
    for (Expr.Item item : table.items()) {
      String name = item.key() == null ? null : outline.constantText(item.key());
      if (name != null) {
        fields.add(name);
      }
    }
    return fields;
  }
}
