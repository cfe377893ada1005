package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Item;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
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
 * @param kept where the player's state is put
 * @param change a place that changes it
 * @param isForOldSaves whether only a player whose save lacks the field is given it
 */
public record SharedDefault(
    PlayerSave save,
    Site use,
    Site table,
    @Nullable String field,
    Site kept,
    Site change,
    boolean isForOldSaves) {
  private static final int MAX_DEPTH = 4;

  public static @Nullable SharedDefault of(Analysis analysis, PlayerSave save) {
    NewPlayerPlan plan = new NewPlayerPlan(analysis, save, false);
    SharedDefault found = find(analysis, save, plan);
    // What fills in the fields that an old save lacks may hand out the template's own tables.
    return found == null && analysis.saves().memoryOf(save).isFilledFromTemplate()
        ? find(analysis, save, new NewPlayerPlan(analysis, save, true))
        : found;
  }

  private static @Nullable SharedDefault find(
      Analysis analysis, PlayerSave save, NewPlayerPlan plan) {
    Visit visit = Visit.join(plan);
    Search search = new Search(analysis.world(), plan, save, visit.walker());
    if (!plan.usesTemplate() || (!plan.kept.isEmpty() && search.first() == null)) {
      return null;
    }
    // A write shows which of the things that are kept belong to the save.
    List<Context> starts = visit.laterStarts();
    if (!starts.isEmpty() && starts.get(0).entry().trigger() != Trigger.REMOTE) {
      visit.tryOut(starts.get(0));
    }
    return search.first();
  }

  /** Looks through what a join has kept. */
  private static final class Search {
    private final World world;
    private final NewPlayerPlan plan;
    private final PlayerSave save;
    private final Walker walker;

    Search(World world, NewPlayerPlan plan, PlayerSave save, Walker walker) {
      this.world = world;
      this.plan = plan;
      this.save = save;
      this.walker = walker;
    }

    @Nullable SharedDefault first() {
      for (NewPlayerPlan.Kept kept : List.copyOf(plan.kept.values())) {
        SharedDefault found = in(kept.value(), null, 0, kept.site(), 0);
        if (found != null) {
          return found;
        }
      }
      return null;
    }

    private @Nullable SharedDefault in(
        Value value, @Nullable String field, long outerMarks, Site kept, int depth) {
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
            thing == null || use == null || !plan.isSaved(use) ? null : changeOf(thing, 0);
        return change == null || use == null
            ? null
            : new SharedDefault(
                save,
                use,
                Objects.requireNonNull(table.site()),
                isNamedBy(use, table) ? null : field,
                kept,
                change,
                plan.hasOldSave());
      }
      if (!walker.memory().owns(table) || walker.memory().keys(table).contains(Obj.REST)) {
        return null;
      }
      for (Item item : walker.entries(value)) {
        String key = item.key().pattern();
        SharedDefault found =
            Patterns.isConstant(key) ? in(item.value(), key, marks, kept, depth + 1) : null;
        if (found != null) {
          return found;
        }
      }
      return null;
    }

    private boolean isNamedBy(Site use, Obj table) {
      return world.statics().value(use.unit(), (Expr) use.node()).has(table);
    }

    /**
     * An assignment in a function to the table or to one inside it, other than that of a loop which
     * copies.
     */
    private @Nullable Site changeOf(TableThing table, int depth) {
      List<FieldWrite> initial = new ArrayList<>();
      for (String key : List.copyOf(table.writtenKeys())) {
        for (FieldWrite write : table.writes(key)) {
          if (write.value() instanceof Expr.Function) {
            return null;
          }
          if (isInitial(write)) {
            initial.add(write);
          } else if (!copies(write)) {
            return write.site();
          }
        }
      }
      for (FieldWrite write : depth < MAX_DEPTH ? initial : List.<FieldWrite>of()) {
        TableThing inner =
            write.value() instanceof Expr.Table made
                ? world.flow().table(write.site().unit(), made)
                : null;
        Site change = inner == null ? null : changeOf(inner, depth + 1);
        if (change != null) {
          return change;
        }
      }
      return null;
    }

    private static boolean isInitial(FieldWrite write) {
      Outline outline = write.site().unit().outline();
      Node parent = outline.parent(write.site().node());
      return parent instanceof Expr.Table
          || (outline.isTopLevel(write.site().node()) && !Origins.isRepeated(write.site()));
    }

    /** {@code copy[key] = ...} in a loop over keys. */
    private static boolean copies(FieldWrite write) {
      Expr key = write.key();
      Variable variable = key == null ? null : write.site().unit().outline().variable(key);
      return variable != null
          && !variable.isProvided()
          && variable.writes().get(0).statement() instanceof Stat.GenericFor
          && variable.writes().get(0).position() == 0
          && write.site().unit().outline().parent(write.site().node()) instanceof Stat.Assign;
    }
  }
}
