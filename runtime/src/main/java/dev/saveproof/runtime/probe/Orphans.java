package dev.saveproof.runtime.probe;

import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.stage.Setup;

/** Finds the modules that save, but that nothing starts: their starter may be in the place file. */
final class Orphans {
  private Orphans() {}

  /**
   * Only where the game touches no save by itself, and no real error or absent library explains it.
   */
  static Setup adopt(Setup setup, Evidence evidence) {
    boolean isExplained =
        evidence.troubles().stream()
            .anyMatch(
                trouble ->
                    trouble.topic() == Journal.Topic.ERROR
                        || trouble.topic() == Journal.Topic.MISSING_MODULE);
    if (isExplained || !evidence.sites().isEmpty()) {
      return setup;
    }
    return setup.starting(
        setup.place().game().scripts().stream().filter(Orphans::savesByItself).toList());
  }

  private static boolean savesByItself(Script script) {
    if (script.role() != Script.Role.MODULE
        || script.file().ownership() != SourceFile.Ownership.OWN) {
      return false;
    }
    String text = script.file().text();
    return text.contains("GetDataStore") && text.contains("PlayerAdded");
  }
}
