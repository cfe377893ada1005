package dev.saveproof.game.layout;

import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.Unread;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.place.FormatException;
import dev.saveproof.game.rojo.Omissions;
import dev.saveproof.game.source.Sources;
import dev.saveproof.game.tree.Instance;
import dev.saveproof.game.tree.Saved;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides about the place and model files that no project maps. Beside a game's scripts they are
 * nearly always builds or backups, which would repeat each finding where nobody can mend it.
 */
final class LooseFiles {
  private final Entry root;
  private final Sources sources;
  private final Omissions omissions;
  private final List<Entry> files = new ArrayList<>();

  LooseFiles(Entry root, Sources sources, Omissions omissions) {
    this.root = root;
    this.sources = sources;
    this.omissions = omissions;
  }

  /** Returns the models whose folders say where in a game they belong, and keeps the rest. */
  List<Entry> sort(List<Entry> unmapped) {
    List<Entry> placed = new ArrayList<>();
    for (Entry file : unmapped) {
      if (Names.isModel(file.name()) && Whereabouts.of(file, root).side() != null) {
        placed.add(file);
      } else if (sources.ownershipOf(file.parent()) == Ownership.OWN) {
        files.add(file);
      }
    }
    return placed;
  }

  /** A game for each file that lies in none of these folders. */
  List<Draft> draftsBeside(List<Entry> foldersWithScripts) {
    List<Draft> drafts = new ArrayList<>();
    for (Entry file : files) {
      boolean isInGame = false;
      for (Entry folder : foldersWithScripts) {
        isInGame |= file.isWithin(folder);
      }
      try {
        if (!isInGame) {
          drafts.add(draftOf(file));
        } else if (Names.isPlace(file.name())) {
          omissions.add(
              file,
              Unread.Kind.PLACE_FILE,
              "probably a build or a backup; to check it, give it as the path");
        } else if (sources.robloxFileOf(file).holdsScripts()) {
          omissions.add(
              file,
              Unread.Kind.MODEL_FILE,
              "not mapped by any project; to check its scripts, give it as the path");
        }
      } catch (FormatException e) {
        omissions.add(file, Unread.Kind.INVALID_FILE, String.valueOf(e.getMessage()));
      }
    }
    return drafts;
  }

  private Draft draftOf(Entry file) throws FormatException {
    Saved saved = new Saved(file, sources);
    if (Names.isPlace(file.name())) {
      return new Draft(Names.stem(file.name()), file, saved.asPlace(), false);
    }
    Instance place = Draft.emptyPlace();
    saved.insertInto(Services.in(place, Services.SERVER));
    return new Draft(Names.stem(file.name()), file, place, false);
  }
}
