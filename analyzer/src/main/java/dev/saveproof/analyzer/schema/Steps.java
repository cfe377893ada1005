package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps that a table of migrations has, and those that it lacks. */
final class Steps {
  private static final int MAX_VERSION = 64;
  private static final int FAR_AHEAD = 1000;

  private final World world;
  private final TableThing table;

  Steps(World world, TableThing table) {
    this.world = world;
    this.table = table;
  }

  /** The first step that a function looks up in vain. */
  Migrations.@Nullable Gap gapFor(FunctionThing runner) {
    Set<String> keys = keys();
    Migrations.Gap gap = keys == null ? null : firstGap(runner, keys);
    return gap == null || isJumpedOver(gap) ? null : gap;
  }

  /** Where {@code ipairs} stops short of later steps. */
  Migrations.@Nullable Gap hole() {
    Set<String> keys = keys();
    int hole = 1;
    while (keys != null && keys.contains(Integer.toString(hole))) {
      hole++;
    }
    return keys != null && keys.contains(Integer.toString(hole + 1))
        ? new Migrations.Gap(hole, Integer.toString(hole), false)
        : null;
  }

  /** Whether the steps set the version themselves, some below the gap and none to it. */
  private boolean isJumpedOver(Migrations.Gap gap) {
    boolean isPassed = false;
    for (FieldWrite write : List.copyOf(table.writes(TableThing.ANY_KEY))) {
      Expr key = write.key();
      if (key != null && world.statics().written(write).single() instanceof Atom.Closure step) {
        double from = world.statics().value(write.site().unit(), key).number();
        double to = new Lookup(world, step.function(), 1).assigned;
        if (to == gap.version()) {
          return false;
        }
        isPassed |= from < gap.version() && to > gap.version();
      }
    }
    return isPassed;
  }

  /**
   * A runner without an upper bound ends where the steps do, and one that asks may have been
   * relieved of its oldest steps on purpose.
   */
  private Migrations.@Nullable Gap firstGap(FunctionThing runner, Set<String> keys) {
    boolean isBounded = new Lookup(world, runner, FAR_AHEAD).table != table;
    Set<String> unused = new HashSet<>(keys);
    unused.removeIf(key -> key.chars().noneMatch(Character::isDigit));
    Migrations.Gap leading = null;
    Migrations.Gap later = null;
    boolean hasBegun = false;
    for (int version = 0; version <= MAX_VERSION; version++) {
      Lookup lookup = new Lookup(world, runner, version);
      if (lookup.table != table) {
        if (hasBegun || version > keys.size() + 2) {
          break;
        }
      } else if (keys.contains(lookup.key)) {
        if (later != null) {
          return later;
        }
        hasBegun = true;
        unused.remove(lookup.key);
      } else if (hasBegun && !isBounded && unused.isEmpty()) {
        break;
      } else if (hasBegun && later == null) {
        later = new Migrations.Gap(version, lookup.key, lookup.isTested);
      } else if (!hasBegun && leading == null) {
        leading = new Migrations.Gap(version, lookup.key, lookup.isTested);
      }
    }
    if (leading != null && (!leading.isTested() || (isBounded && !unused.isEmpty()))) {
      return leading;
    }
    return isBounded ? later : null;
  }

  /** As patterns; null if some entry's key is not known. */
  private @Nullable Set<String> keys() {
    Set<String> keys = new HashSet<>(table.writtenKeys());
    keys.remove(TableThing.ANY_KEY);
    int position = 0;
    for (FieldWrite write : List.copyOf(table.writes(TableThing.ANY_KEY))) {
      Site site = write.site();
      Expr key = write.key();
      String pattern = Patterns.UNKNOWN;
      if (key != null) {
        pattern = world.statics().value(site.unit(), key).pattern();
      } else if (isMadeOnce(site)) {
        pattern = Integer.toString(++position);
      }
      if (!Patterns.isConstant(pattern)) {
        return null;
      }
      keys.add(pattern);
    }
    return keys;
  }

  private boolean isMadeOnce(Site write) {
    Outline outline = write.outline();
    Site constructor = table.site();
    Node statement = outline.parent(write.node());
    return (constructor != null && constructor.contains(write))
        || (statement != null
            && outline.parent(statement) instanceof Expr.Function script
            && outline.isMain(script));
  }
}
