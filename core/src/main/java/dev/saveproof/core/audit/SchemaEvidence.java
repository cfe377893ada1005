package dev.saveproof.core.audit;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.schema.InlineMigration;
import dev.saveproof.analyzer.schema.Migrations;
import dev.saveproof.analyzer.schema.SaveSchema;
import dev.saveproof.analyzer.schema.Schemas;
import dev.saveproof.analyzer.story.Excerpts;

/** What speaks for the versioning of a game's saves. */
final class SchemaEvidence {
  private SchemaEvidence() {}

  static void gather(Subject subject, Dossier dossier) {
    boolean migrates = false;
    for (Migrations.Table table : Migrations.of(subject.analysis).all()) {
      if (table.isRun() && table.lookup() != null && table.gap() == null) {
        migrates = true;
        dossier.shows(
            Item.SCHEMA, "a load runs migrations by version", Excerpts.head(table.lookup()));
      }
    }
    Site inline = migrates ? null : InlineMigration.in(subject.analysis);
    if (inline != null) {
      migrates = true;
      dossier.shows(Item.SCHEMA, "a load changes saves of older versions", Excerpts.head(inline));
    }
    for (LibraryLoad load : subject.libraryLoads) {
      String name = load.library().title();
      Span at = Excerpts.head(load.site());
      if (load.library().does(DataLibrary.Duty.MIGRATES)) {
        dossier.shows(Item.SCHEMA, name + " versions each save and runs the game's migrations", at);
      } else if (!migrates) {
        dossier.lacks(
            Item.SCHEMA,
            name + " leaves migrations to the game, and none is seen to run on load",
            at);
      }
    }
    for (SaveSchema schema : Schemas.of(subject.analysis).all()) {
      String store = schema.save().address().storeLabel();
      Span load = Excerpts.request(schema.save().loads().get(0));
      Site version = schema.version();
      if (version == null) {
        dossier.lacks(Item.SCHEMA, "the save in " + store + " is not seen to have a version", load);
        continue;
      }
      dossier.shows(Item.SCHEMA, "the save in " + store + " has a version", Excerpts.head(version));
      Site guard = schema.guard();
      if (guard != null) {
        dossier.shows(Item.SCHEMA, "a save from a newer build is left alone", Excerpts.head(guard));
      } else {
        dossier.lacks(Item.SCHEMA, "a save from a newer build is not seen to be refused", load);
      }
      if (!migrates) {
        dossier.lacks(Item.SCHEMA, "no migration is seen to run on load", load);
      }
    }
  }
}
