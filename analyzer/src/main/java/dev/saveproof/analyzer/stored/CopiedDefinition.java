package dev.saveproof.analyzer.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * An entry of a constant table of definitions that is put into a save whole.
 *
 * @param definition one such entry
 * @param place where it goes into the save
 */
public record CopiedDefinition(Site definition, Site place, Site write) {
  /** Fewer fields take no more room than an id does. */
  private static final int MIN_FIELDS = 2;

  public static List<CopiedDefinition> all(Analysis analysis) {
    Contents contents = Contents.of(analysis);
    Map<Site, CopiedDefinition> found = new LinkedHashMap<>();
    Set<Site> catalogues = new HashSet<>();
    for (Contents.Part part : contents.parts) {
      Tables.Item item = part.item();
      Contents.Table holder = part.holder();
      if (item != null
          && holder != null
          && isAddedInPlay(item)
          && !part.origin().isTypeTested()
          && part.origin().written() instanceof Expr.Table entry
          && isDefinition(contents, part.origin().term(), entry)
          && contents.origins.tables().mergedBy(item).isEmpty()) {
        Site place = item.site().site();
        Node catalogue = Objects.requireNonNull(part.origin().term().outline().parent(entry));
        boolean isNew = catalogues.add(part.origin().term().at(catalogue).site());
        if (isNew) {
          found.putIfAbsent(place, new CopiedDefinition(part.origin().site(), place, part.write()));
        }
      }
    }
    return List.copyOf(found.values());
  }

  /** A table of defaults may well be put together from other constants. */
  private static boolean isAddedInPlay(Tables.Item item) {
    return !item.site().outline().isTopLevel(item.site().node());
  }

  /** Whether it is one of several records of one shape, in a table that is not saved itself. */
  private static boolean isDefinition(Contents contents, Term term, Expr.Table entry) {
    Set<String> fields = fieldsOf(term.outline(), entry);
    if (fields.size() < MIN_FIELDS
        || !term.outline().isTopLevel(entry)
        || !(term.outline().parent(entry) instanceof Expr.Table catalogue)
        || contents.isStored(term.at(catalogue).site())
        || isAllZero(entry)) {
      return false;
    }
    for (Expr.Item sibling : catalogue.items()) {
      if (sibling.value() instanceof Expr.Table other && other.id() != entry.id()) {
        Set<String> shared = fieldsOf(term.outline(), other);
        shared.retainAll(fields);
        if (shared.size() >= MIN_FIELDS) {
          return true;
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
