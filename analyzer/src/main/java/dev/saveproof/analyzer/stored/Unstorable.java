package dev.saveproof.analyzer.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.layout.Keys;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.Expr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value that is written although no data store can hold it.
 *
 * @param type such as "Vector3", "mixed table" or "fraction"
 * @param source where it is made
 * @param place where it is put into a stored table, or else given to the write
 * @param needsInteger whether it is wrong only because the request takes integers
 */
public record Unstorable(String type, Site source, Site place, Site write, boolean needsInteger) {
  public static final String MIXED = "mixed table";

  /** Whether it is passed to a handler, so that {@link #source} is that whole function. */
  public boolean isParameter() {
    return source.node() instanceof Expr.Function && !type.equals("function");
  }

  public static List<Unstorable> all(Analysis analysis) {
    Contents contents = Contents.of(analysis);
    Datatypes datatypes = new Datatypes(contents.origins);
    Map<Object, Unstorable> found = new LinkedHashMap<>();
    for (Contents.Part part : contents.parts) {
      String type = datatypes.of(part.origin());
      if (type != null && Contents.isCertain(part.origin())) {
        Site source = part.origin().site();
        Tables.Item item = part.item();
        Term value = item == null ? null : item.value();
        // The same field of many like records is one fault.
        found.putIfAbsent(
            item == null || item.name() == null ? source : List.of(type, item.name()),
            new Unstorable(
                type, source, value == null ? part.write() : value.site(), part.write(), false));
      }
    }
    for (Contents.Table table : contents.tables()) {
      Site mixing = mixingItem(contents.origins, table);
      if (mixing != null) {
        found.putIfAbsent(
            mixing,
            new Unstorable(MIXED, table.origin().site(), mixing, table.part().write(), false));
      }
    }
    for (Effect.Request request : Keys.representatives(analysis)) {
      for (Origin value :
          takesIntegers(request) ? contents.origins.written(request) : List.<Origin>of()) {
        String type = datatypes.fractionOf(value);
        if (type != null && Contents.isCertain(value)) {
          found.putIfAbsent(
              value.site(),
              new Unstorable(type, value.site(), request.site(), request.site(), true));
        }
      }
    }
    return List.copyOf(found.values());
  }

  private static boolean takesIntegers(Effect.Request request) {
    for (Address address : request.addresses()) {
      if (!address.isOrdered()) {
        return request.operation() == Operation.INCREMENT;
      }
    }
    return true;
  }

  /** Where a table with named fields gets a positional item, or the other way round. */
  private static @Nullable Site mixingItem(Origins origins, Contents.Table table) {
    Tables.Item named = null;
    Tables.Item positional = null;
    for (Tables.Item item : table.items()) {
      Term holder = item.holder();
      Term value = item.value();
      if (value == null
          || value.node() instanceof Expr.Nil
          || (holder != null && !isOnly(origins, holder, table))) {
        continue;
      }
      if (item.name() != null) {
        named = item;
      } else if (item.key() == null || Growth.isAppend(item)) {
        positional = item;
      }
    }
    if (named == null || positional == null) {
      return null;
    }
    return (positional.holder() == null ? named : positional).site().site();
  }

  private static boolean isOnly(Origins origins, Term holder, Contents.Table table) {
    for (Origin origin : origins.of(holder)) {
      if (origin.isTable() && (origin.isPicked() || !origin.site().equals(table.origin().site()))) {
        return false;
      }
    }
    return true;
  }
}
