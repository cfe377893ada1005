package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Node;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Migration without a table of steps, as in {@code if version < 2 then}: a change that loading
 * makes to an older save, and not to a current one. An instance is one walk with one version.
 */
public final class InlineMigration extends Plan {
  private static final long VERSION = Marks.spare(0);

  private final Set<Site> changes = new LinkedHashSet<>();
  private final Value version;

  /** The highest number that the version is compared with or set to. */
  private double current;

  private InlineMigration(World world, FunctionThing function, double version) {
    this.version = Value.of(version).marked(VERSION);
    new Walker(world, this).run(world.entry(Trigger.EXPORT, function));
  }

  /** The first such change, if there is one. */
  public static @Nullable Site in(Analysis analysis) {
    World world = analysis.world();
    Loading loading = new Loading(analysis);
    Set<FunctionThing> seen = new HashSet<>();
    for (Site use : Schemas.of(analysis).versionUses) {
      FunctionThing function = world.flow().owner(use);
      if (function.isScript() || !seen.add(function) || !loading.canRun(function)) {
        continue;
      }
      InlineMigration oldest = new InlineMigration(world, function, 1);
      Set<Site> always = new InlineMigration(world, function, oldest.current).changes;
      InlineMigration previous = new InlineMigration(world, function, oldest.current - 1);
      for (InlineMigration older : List.of(oldest, previous)) {
        for (Site change : older.changes) {
          if (oldest.current > 0 && !always.contains(change)) {
            return change;
          }
        }
      }
    }
    return null;
  }

  @Override
  public boolean isPlayerPresent() {
    return true;
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    if (!base.isVague() || !VersionNames.isSchemaVersion(key.pattern())) {
      return result;
    }
    walker().focus();
    return version;
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    if (left.hasMark(VERSION) != right.hasMark(VERSION)) {
      raise(left.hasMark(VERSION) ? right : left);
    }
    return result;
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    if (VersionNames.isSchemaVersion(key.pattern())) {
      raise(value);
    } else if (base.isVague() && key.single() instanceof Atom.Text) {
      changes.add(target);
    }
  }

  private void raise(Value number) {
    current = number.number() > current ? number.number() : current;
  }
}
