package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.VisitPlan;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A player without a save joins. Notes what is kept for them, and which templates it came from. */
final class NewPlayerPlan extends VisitPlan {
  private static final int MAX_USES = 16;

  /** What the join leaves where a loaded save would be. */
  final Map<Object, Value> kept = new LinkedHashMap<>();

  /** The marks of all that is written to the save after the join; null if nothing is. */
  @Nullable Long savedMarks;

  /** The expressions that name a table of start-up's. Each has the spare mark of its position. */
  private final List<Site> uses = new ArrayList<>();

  private final World world;

  /** Where the load stands, if it finds a save from before the template had any of its fields. */
  private final @Nullable Site oldSave;

  NewPlayerPlan(Analysis analysis, PlayerSave save, boolean hasOldSave) {
    super(analysis, save);
    oldSave = hasOldSave ? save.loads().get(0).site() : null;
    world = analysis.world();
  }

  /** Whether a table is made once for the whole server, by a constructor that is no function's. */
  boolean isMadeOnce(Obj table) {
    Site site = table.site();
    return table.kind() == Obj.Kind.TABLE
        && site != null
        && !walker().memory().owns(table)
        && site.isTopLevel();
  }

  boolean hasOldSave() {
    return oldSave != null;
  }

  boolean usesTemplate() {
    return !uses.isEmpty();
  }

  /** The last expression that named a template on a value's way. */
  @Nullable Site useOf(long marks) {
    for (int i = uses.size() - 1; i >= 0; i--) {
      if (Marks.has(marks, Marks.spare(i))) {
        return uses.get(i);
      }
    }
    return null;
  }

  @Override
  public Value stored(List<Address> addresses) {
    if (!isAboutSave(addresses)) {
      return Value.UNKNOWN;
    }
    return oldSave == null ? Value.NIL : walker().newTable(oldSave, Map.of());
  }

  /** A template is as its constructor made it, and has nothing else. */
  @Override
  public boolean isPristine(Location location) {
    TableThing thing =
        location.holder() instanceof Obj table && isMadeOnce(table) ? world.thingOf(table) : null;
    if (thing == null || !(location.key() instanceof String key)) {
      return super.isPristine(location);
    }
    for (FieldWrite write : thing.writes(key)) {
      if (write.site().isTopLevel()) {
        return true;
      }
    }
    return !Patterns.isConstant(key) || super.isPristine(location);
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    if (!(value.single() instanceof Obj table) || !isMadeOnce(table) || !namesFromTheTop(expr)) {
      return value;
    }
    Site use = walker().site(expr);
    if (!uses.contains(use) && uses.size() < MAX_USES) {
      uses.add(use);
    }
    return uses.contains(use) ? value.marked(Marks.spare(uses.indexOf(use))) : value;
  }

  /**
   * Whether an expression is all of a path such as {@code Config.Defaults}, from a script's own
   * variable.
   */
  private boolean namesFromTheTop(Expr expr) {
    Outline outline = walker().site(expr).outline();
    Node parent = outline.parent(expr);
    Expr root = expr;
    while (root instanceof Expr.Field field) {
      root = field.object();
    }
    Variable variable = outline.variable(root);
    return variable != null
        && (outline.isMain(variable.owner())
            || variable.owner().id() != outline.owner(expr).id()
            || variable.name().equals("self"))
        && (parent == null || Syntax.objectOf(parent) == null);
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (isLasting
        && value.has(Obj.class)
        && location.isKeyedByPlayer()
        && setsUp()
        && saveMemory.receivesLoaded(location)) {
      kept.put(location, value);
    }
  }

  /** What comes back from the store is a copy. */
  @Override
  public Values onAnswer(Effect.Request request, Values results) {
    return request.operation() == Operation.UPDATE && results.first().has(Obj.class)
        ? results.drop(1).after(Value.SOME)
        : results;
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    if (!setsUp() && request.storesValue() && isAboutSave(request.addresses())) {
      savedMarks = request.valueMarks() | (savedMarks == null ? 0 : savedMarks);
      // The state may live in a variable of the join handler, which only a write shows.
      if (kept.isEmpty()
          && request.trigger() != Trigger.REMOTE
          && request.trigger() != Trigger.EVENT
          && request.trigger() != Trigger.EXPORT
          && written.first().single() instanceof Obj table
          && isMadeOnce(table)) {
        kept.put(request.site(), written.first());
      }
    }
  }

  /** Whether what an expression names is part of the save, and not just kept beside it. */
  boolean isSaved(Site use) {
    return savedMarks == null || Marks.has(savedMarks, Marks.spare(uses.indexOf(use)));
  }
}
