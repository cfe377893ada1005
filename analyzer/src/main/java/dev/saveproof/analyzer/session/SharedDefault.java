package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Item;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table of which there is one for the whole server, in the state of every new player.
 *
 * @param use the expression that takes it, or the template around it
 * @param table its constructor
 * @param field the name under which a copy of the template still holds it; null if the template
 *     itself is shared
 * @param change a place that changes it
 * @param isForOldSaves whether only a player whose save lacks the field is given it
 */
public record SharedDefault(
    Site use, Site table, @Nullable String field, Site change, boolean isForOldSaves) {
  private static final int MAX_DEPTH = 4;
  private static final int MAX_WRITES = 3;

  public static @Nullable SharedDefault of(Analysis analysis, PlayerSave save) {
    NewPlayerPlan plan = new NewPlayerPlan(analysis, save, false);
    SharedDefault found = find(analysis, plan);
    // What fills in the fields that an old save lacks may hand out the template's own tables.
    return found == null && analysis.saves().memoryOf(save).isFilledFromTemplate()
        ? find(analysis, new NewPlayerPlan(analysis, save, true))
        : found;
  }

  private static @Nullable SharedDefault find(Analysis analysis, NewPlayerPlan plan) {
    Visit visit = Visit.join(plan);
    Search search = new Search(analysis.world(), plan, visit.walker());
    if (!plan.usesTemplate() || (!plan.kept.isEmpty() && search.first() == null)) {
      return null;
    }
    // A write shows which of the things that are kept belong to the save.
    List<Context> starts = visit.laterStarts();
    for (Context start : starts.subList(0, Math.min(starts.size(), MAX_WRITES))) {
      visit.tryOut(start);
    }
    return search.first();
  }

  /** Looks through what a join has kept. */
  private static final class Search {
    private final World world;
    private final NewPlayerPlan plan;

    private final Walker walker;

    Search(World world, NewPlayerPlan plan, Walker walker) {
      this.world = world;
      this.plan = plan;

      this.walker = walker;
    }

    @Nullable SharedDefault first() {
      for (Value kept : List.copyOf(plan.kept.values())) {
        SharedDefault found = in(kept, null, 0, 0);
        if (found != null) {
          return found;
        }
      }
      return null;
    }

    private @Nullable SharedDefault in(
        Value value, @Nullable String field, long outerMarks, int depth) {
      // Where several tables are possible, the walk has lost count of the copying.
      if (!(value.truthy().single() instanceof Obj table)
          || table.kind() != Obj.Kind.TABLE
          || depth > MAX_DEPTH) {
        return null;
      }
      long marks = plan.useOf(value.marks()) == null ? outerMarks : value.marks();
      Site use = plan.useOf(marks);
      if (plan.isMadeOnce(table)) {
        TableThing thing = world.thingOf(table);
        Site change =
            thing == null || use == null || !(plan.isSaved(use) || isMetatableEntry(use))
                ? null
                : Mutations.of(world.flow(), thing);
        return change == null || use == null
            ? null
            : new SharedDefault(
                use,
                Objects.requireNonNull(table.site()),
                isNamedBy(use, table) ? null : field,
                change,
                plan.hasOldSave());
      }
      if (!walker.memory().owns(table) || walker.memory().keys(table).contains(Obj.REST)) {
        return null;
      }
      // What a metatable supplies is handed out as a shallow copy's fields are.
      List<Item> items = new ArrayList<>(walker.entries(value));
      Value inherited =
          walker.index(
              walker.memory().get(table, Obj.METATABLE).without(Atom.Basic.UNTOUCHED),
              Value.of("__index"));
      for (Item item :
          inherited.single() instanceof Obj template && plan.isMadeOnce(template)
              ? walker.entries(inherited)
              : List.<Item>of()) {
        if (walker.memory().get(table, item.key().pattern()).is(Atom.Basic.UNTOUCHED)) {
          items.add(new Item(item.key(), item.value().marked(inherited.marks())));
        }
      }
      // The flow analysis can confuse a template's fields, so one that its change names comes
      // first.
      SharedDefault first = null;
      for (Item item : items) {
        String key = item.key().pattern();
        SharedDefault found =
            Patterns.isConstant(key) ? in(item.value(), key, marks, depth + 1) : null;
        if (found != null
            && found.change().outline().mentions(found.change().node(), item.key().pattern())) {
          return found;
        }
        first = first == null ? found : first;
      }
      return first;
    }

    private static boolean isMetatableEntry(Site use) {
      return use.parent() instanceof Expr.Table table
          && table.items().get(0).key() instanceof Expr.Str key
          && key.value().equals("__index");
    }

    private boolean isNamedBy(Site use, Obj table) {
      return world.statics().value(use.unit(), (Expr) use.node()).has(table);
    }
  }
}
