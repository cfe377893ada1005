package dev.saveproof.core.check;

import dev.saveproof.core.baseline.Baseline;
import dev.saveproof.core.baseline.BaselineFile;
import dev.saveproof.core.baseline.Mark;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.support.Nearest;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.Game;
import dev.saveproof.game.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds one check's findings against the baselines that apply to it. */
final class Backlog {
  private final List<Mark> recorded = new ArrayList<>();
  private final @Nullable Path target;
  private int baselined;
  private int mended;

  /** Reads the files at once, so that a bad one is refused before any analysis. */
  Backlog(BaselineChoice choice, List<Workspace> workspaces) {
    Path named = choice.file();
    Set<Path> files = new LinkedHashSet<>();
    if (choice.mode() == BaselineChoice.Mode.WRITE) {
      target = named != null ? named : usualFile(workspaces.get(0).folder());
      // Reading it first also keeps a mistyped name from replacing some other file.
      if (Files.exists(target) && target.toFile().length() > 0) {
        files.add(target);
      }
    } else {
      target = null;
      if (choice.mode() == BaselineChoice.Mode.READ) {
        files.addAll(named == null ? nearestFiles(workspaces) : List.of(existing(named)));
      }
    }
    for (Path file : files) {
      recorded.addAll(BaselineFile.read(file));
    }
  }

  private static Path existing(Path file) {
    if (!Files.exists(file)) {
      throw new SaveproofException(
          "the baseline " + file + " does not exist; `--write-baseline` makes one");
    }
    return file;
  }

  private static List<Path> nearestFiles(List<Workspace> workspaces) {
    List<Path> files = new ArrayList<>();
    for (Workspace workspace : workspaces) {
      for (Game game : workspace.games()) {
        Path file = Nearest.file(Baseline.FILE_NAME, game.folder());
        if (file != null) {
          files.add(file);
        }
      }
    }
    return files;
  }

  private static Path usualFile(Path folder) {
    Path neighbour = Nearest.file(Baseline.FILE_NAME, folder);
    if (neighbour == null) {
      neighbour = Nearest.file(Configuration.FILE_NAME, folder);
    }
    return neighbour == null
        ? folder.resolve(Baseline.FILE_NAME)
        : neighbour.resolveSibling(Baseline.FILE_NAME);
  }

  /**
   * The findings that were asked for and are new. What was not looked for keeps its records.
   *
   * @param all those of the whole games, so that a narrow check pairs them as a full one does
   * @param decided the rules that ran and left nothing open
   */
  List<Diagnostic> subtractFrom(List<Diagnostic> all, Selection selection, Set<String> decided) {
    if (recorded.isEmpty() && target == null) {
      return selection.of(all);
    }
    List<Mark> marks = new ArrayList<>();
    for (Diagnostic diagnostic : all) {
      marks.add(Mark.of(diagnostic.rule().id(), diagnostic.span()));
    }
    Baseline baseline = new Baseline(recorded, marks, selection.scripts);
    List<Diagnostic> fresh = new ArrayList<>();
    List<Mark> kept = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      boolean wanted = selection.includes(all.get(i));
      if (baseline.accepts(i) || (wanted && target != null)) {
        kept.add(marks.get(i));
        baselined += wanted ? 1 : 0;
      } else if (wanted) {
        fresh.add(all.get(i));
      }
    }
    for (Mark mark : baseline.unmatched()) {
      if (decided.contains(mark.rule()) && baseline.wasLookedFor(mark)) {
        mended++;
      } else {
        kept.add(mark);
      }
    }
    if (target != null) {
      BaselineFile.write(target, kept);
      mended = 0;
    }
    return List.copyOf(fresh);
  }

  Withheld withheld(int allowed, int excludedScripts) {
    return new Withheld(allowed, baselined, mended, excludedScripts, target);
  }
}
