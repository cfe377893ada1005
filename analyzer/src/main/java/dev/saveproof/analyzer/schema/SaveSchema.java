package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.save.PlayerSave;
import org.jspecify.annotations.Nullable;

/** What is known of one save's version. Each question is answered once, when asked. */
public final class SaveSchema {
  /**
   * A write that replaces a save from a newer build.
   *
   * @param stamp where this build's version is put on it, if that is in sight
   */
  public record Downgrade(Effect.Request write, @Nullable Site stamp) {}

  private final Analysis analysis;
  private final PlayerSave save;
  private final boolean gameUsesVersions;
  private @Nullable ShapePlan shape;
  private @Nullable NewerPlan newer;

  SaveSchema(Analysis analysis, PlayerSave save, boolean gameUsesVersions) {
    this.analysis = analysis;
    this.save = save;
    this.gameUsesVersions = gameUsesVersions;
  }

  public PlayerSave save() {
    return save;
  }

  private ShapePlan shape() {
    if (shape == null) {
      shape = new ShapePlan(analysis, save);
    }
    return shape;
  }

  /** The write that shows the save to be a table, if one does. */
  public Effect.@Nullable Request tableWrite() {
    return shape().tableWrite;
  }

  /** Where something that can be its version is read or stored. */
  public @Nullable Site version() {
    return shape().anyVersion;
  }

  /** Whether it is certainly a table without a version. */
  public boolean lacksVersion() {
    return tableWrite() != null
        && version() == null
        && !shape().hasUnseenPart
        && !(shape().hasUnnamedFields && gameUsesVersions);
  }

  /** The test that keeps this build from writing a newer save. */
  public @Nullable Site guard() {
    NewerPlan plan = newer();
    return plan == null || plan.downgrade != null || plan.isInDoubt ? null : plan.test;
  }

  public @Nullable Downgrade downgrade() {
    NewerPlan plan = newer();
    return plan == null || plan.isInDoubt || plan.isCounter ? null : plan.downgrade;
  }

  private @Nullable NewerPlan newer() {
    if (newer == null && (gameUsesVersions || writesVersion())) {
      String field = shape().versionField();
      newer = field == null ? null : new NewerPlan(analysis, save, field, shape().isVersionText);
    }
    return newer;
  }

  /** A version that only a table constructor names is no member's use. */
  private boolean writesVersion() {
    Origins origins = Origins.of(analysis);
    for (Effect.Request write : save.writes()) {
      for (Origin value : origins.written(write)) {
        for (Tables.Item item : origins.tables().items(value)) {
          String name = item.name();
          if (name != null && VersionNames.isSchemaVersion(name)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
