package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys of a table of migrations. */
final class Steps {
  private Steps() {}

  /** As patterns; null if some entry's key is not known. */
  static @Nullable Set<String> keysOf(World world, TableThing table) {
    Set<String> keys = new HashSet<>(table.writtenKeys());
    keys.remove(TableThing.ANY_KEY);
    int position = 0;
    for (FieldWrite write : List.copyOf(table.writes(TableThing.ANY_KEY))) {
      Site site = write.site();
      Expr key = write.key();
      String pattern = Patterns.UNKNOWN;
      if (key != null) {
        pattern = world.statics().value(site.unit(), key).pattern();
      } else if (isMadeOnce(site, table)) {
        pattern = Integer.toString(++position);
      }
      if (!Patterns.isConstant(pattern)) {
        return null;
      }
      keys.add(pattern);
    }
    return keys;
  }

  private static boolean isMadeOnce(Site write, TableThing table) {
    Outline outline = write.unit().outline();
    Site constructor = table.site();
    Node statement = outline.parent(write.node());
    return (constructor != null && constructor.contains(write))
        || (statement != null
            && outline.parent(statement) instanceof Expr.Function script
            && outline.isMain(script));
  }
}
