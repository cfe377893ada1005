package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import java.util.ArrayList;
import java.util.List;

/** The schema of each player save. */
public final class Schemas {
  private final List<SaveSchema> schemas = new ArrayList<>();

  /** Where fields with a version's name are read or assigned. */
  final List<Site> versionUses;

  private Schemas(Analysis analysis) {
    boolean hasSaves = !analysis.playerSaves().isEmpty() || !analysis.libraryLoads().isEmpty();
    versionUses = hasSaves ? VersionNames.uses(analysis.world().flow().program()) : List.of();
    for (PlayerSave save : analysis.playerSaves()) {
      schemas.add(new SaveSchema(analysis, save, !versionUses.isEmpty()));
    }
  }

  public static Schemas of(Analysis analysis) {
    return analysis.facts(Schemas.class, Schemas::new);
  }

  public List<SaveSchema> all() {
    return schemas;
  }
}
