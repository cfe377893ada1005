package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.SaveMemory;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the code that changes, while the player plays, the memory that holds a save. */
final class Changes {
  private static final int MAX_TABLES = 48;

  /** What is not play. A purchase has its own rules, and its own reason to save. */
  private static final Set<Trigger> OUTSIDE_PLAY =
      Set.of(
          Trigger.START,
          Trigger.JOIN,
          Trigger.LEAVE,
          Trigger.CLOSE,
          Trigger.RECEIPT,
          Trigger.EXPORT);

  private final World world;
  private final Causes causes;
  private final SaveMemory memory;
  private final Set<TableThing> tables = new HashSet<>();
  private final Deque<FieldWrite> fieldWrites = new ArrayDeque<>();

  /** Whether code that is out of sight could change the memory too. */
  private boolean isOpen;

  private boolean hasOthers;
  private final @Nullable Site first;

  /**
   * @param rareHandlers handlers whose changes, like a receipt handler's, are no part of play
   */
  Changes(Analysis analysis, PlayerSave save, Set<FunctionThing> rareHandlers) {
    world = analysis.world();
    causes = Causes.of(analysis).countingAsReceipts(rareHandlers);
    memory = analysis.saves().memoryOf(save);
    isOpen = memory.loadedLocations().stream().allMatch(location -> memory.setUp(location) == null);
    first = search();
  }

  /** One place that changes it, if any is in sight. */
  @Nullable Site first() {
    return first;
  }

  /** False for what only the join changes, such as a count of visits, and for what nothing can. */
  boolean arePossible() {
    return first != null || (isOpen && !memory.isAdvancedByJoin());
  }

  /** Whether all the changes in sight are a purchase's, or in code that nothing calls. */
  boolean areOnlyOutsidePlay() {
    return first == null && hasOthers;
  }

  private @Nullable Site search() {
    for (Location location : memory.loadedLocations()) {
      for (Site site : assignments(location)) {
        if (isInPlay(site)) {
          return site;
        }
      }
    }
    while (!fieldWrites.isEmpty()) {
      FieldWrite write = fieldWrites.remove();
      Outline outline = write.site().outline();
      boolean isConstructor = outline.parent(write.site().node()) instanceof Expr.Table;
      if (write.value() instanceof Expr.Nil || write.value() instanceof Expr.Function) {
        continue;
      }
      if (!isConstructor && isInPlay(write.site())) {
        return write.site();
      }
      addTables(write.site().unit(), write.value());
    }
    // Without a default to stand for it, a loaded table cannot be followed.
    isOpen |= tables.isEmpty();
    return null;
  }

  private boolean isInPlay(Site site) {
    Set<Trigger> triggers = causes.of(site);
    hasOthers |= triggers.contains(Trigger.RECEIPT) || triggers.contains(Trigger.EXPORT);
    return !OUTSIDE_PLAY.containsAll(triggers);
  }

  private List<Site> assignments(Location location) {
    List<Site> sites = new ArrayList<>();
    if (location.holder() instanceof Frame frame && location.key() instanceof Variable variable) {
      for (Write write : variable.isWrittenByClosure() ? variable.writes() : List.<Write>of()) {
        sites.add(new Site(frame.unit(), write.statement()));
        addTables(frame.unit(), write.value());
      }
    } else if (location.holder() instanceof Obj instance && instance.isInstance()) {
      isOpen = true;
      addInstanceWrites(location, instance, sites);
    } else if (location.holder() instanceof Obj table) {
      TableThing thing = world.thingOf(table);
      Site made = table.site();
      isOpen |= made == null || canBeRequiredUnseen(made.unit());
      if (thing != null) {
        fieldWrites.addAll(
            thing.writes(
                location.key() instanceof String key && Patterns.isConstant(key)
                    ? key
                    : TableThing.ANY_KEY));
      }
    }
    return sites;
  }

  private boolean canBeRequiredUnseen(Unit unit) {
    Flow flow = world.flow();
    return unit.isModule()
        && (flow.requirers(unit.script()).isEmpty() || !flow.unresolvedRequires().isEmpty());
  }

  /** Instances are found by name, so any assignment under the same name may be to this one. */
  private void addInstanceWrites(Location location, Obj instance, List<Site> sites) {
    String attribute = location.attribute();
    Value name =
        instance.kind() == Obj.Kind.MADE ? instance.recorded("Name") : Value.of(instance.name());
    for (Site use : world.flow().program().uses(attribute == null ? "Value" : "SetAttribute")) {
      Outline outline = use.outline();
      if (use.node() instanceof Expr.MethodCall call
          && attribute != null
          && !call.arguments().isEmpty()
          && attribute.equals(outline.constantText(call.arguments().get(0)))) {
        sites.add(use);
      } else if (use.node() instanceof Expr.Field field
          && name != null
          && isAssigned(outline, field)
          && name.pattern().equalsIgnoreCase(Names.of(outline, field.object()))) {
        sites.add(use);
      }
    }
  }

  private static boolean isAssigned(Outline outline, Expr target) {
    Node parent = outline.parent(target);
    return (parent instanceof Stat.CompoundAssign update && update.target().id() == target.id())
        || (parent instanceof Stat.Assign assign && assign.targets().get(0).id() == target.id());
  }

  private void addTables(Unit unit, @Nullable Expr value) {
    for (Thing thing : value == null ? List.<Thing>of() : world.flow().things(unit, value)) {
      if (thing instanceof TableThing table && tables.size() < MAX_TABLES && tables.add(table)) {
        for (String key : List.copyOf(table.writtenKeys())) {
          fieldWrites.addAll(table.writes(key));
        }
      }
    }
  }
}
