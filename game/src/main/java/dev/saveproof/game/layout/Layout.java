package dev.saveproof.game.layout;

import dev.saveproof.game.Game;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.Workspace;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.place.RobloxFile;
import dev.saveproof.game.rojo.Omissions;
import dev.saveproof.game.source.Conventions;
import dev.saveproof.game.source.ScriptFile;
import dev.saveproof.game.source.Sources;
import dev.saveproof.game.tree.Instance;
import dev.saveproof.game.tree.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a folder into games: first what its projects map, then everything else. */
public final class Layout {
  public static final Predicate<Path> NOTHING = path -> false;

  private final Entry root;
  private final Sources sources;
  private final Omissions omissions;
  private final Projects projects;
  private final List<Game> games = new ArrayList<>();
  private final Set<ScriptFile> files = new TreeSet<>();
  private final List<Entry> foldersWithScripts = new ArrayList<>();

  /** What was asked for, and the texts that have been met. */
  private record Request(
      Entry root, Entry scope, @Nullable Entry project, Predicate<Path> unwanted, Sources sources)
      implements Workspace.Origin {
    @Override
    public Workspace withTexts(Map<Path, byte[]> texts) {
      return read(new Request(root, scope, project, unwanted, sources.with(texts)));
    }
  }

  private Layout(Entry root, Sources sources) {
    this.root = root;
    this.sources = sources;
    omissions = new Omissions(sources);
    projects = new Projects(root, sources, omissions);
  }

  /**
   * Reads the games in {@code root}, a folder or a lone file, for a report on {@code scope}. With a
   * {@code project}, the game is what that project maps and nothing else.
   */
  public static Workspace read(
      Entry root, Entry scope, @Nullable Entry project, Predicate<Path> unwanted) {
    return read(new Request(root, scope, project, unwanted, new Sources(root)));
  }

  private static Workspace read(Request request) {
    Entry root = request.root;
    Entry scope = request.scope;
    Entry project = request.project;
    Layout layout = new Layout(root, request.sources);
    Survey survey =
        new Survey(project == null ? root : project, request.unwanted, layout.omissions);
    layout.parseMeanwhile(survey);
    layout.projects.choose(survey.projects);
    List<Draft> drafts = new ArrayList<>(layout.projects.drafts);
    List<Entry> strays = layout.untaken(survey.scripts);
    strays.addAll(layout.untaken(survey.packageFolders));
    LooseFiles loose = new LooseFiles(root, layout.sources, layout.omissions);
    strays.addAll(loose.sort(layout.untaken(survey.robloxFiles)));
    new Homes(root, survey.tops, drafts).assign(strays);
    for (Draft draft : drafts) {
      layout.finish(draft);
    }
    for (Draft draft : loose.draftsBeside(layout.foldersWithScripts)) {
      layout.finish(draft);
    }
    Workspace workspace =
        new Workspace(
            folderOf(root),
            scope.path(),
            List.copyOf(layout.games),
            List.<SourceFile>copyOf(layout.files),
            layout.omissions.toList(),
            request);
    if (!layout.ensureOwnCode(workspace)) {
      throw survey.noScriptsIn(project != null && scope == root ? project : scope);
    }
    return workspace;
  }

  /** Building the trees takes one core, and every command goes on to parse. */
  private void parseMeanwhile(Survey survey) {
    if (!survey.projects.isEmpty() && !sources.areReused()) {
      List<ScriptFile> found = new ArrayList<>();
      for (Entry script : survey.scripts) {
        found.add(sources.of(script));
      }
      List<RobloxFile> models = new ArrayList<>();
      for (Entry file : survey.robloxFiles) {
        if (Names.isModel(file.name())) {
          models.add(sources.robloxFileOf(file));
        }
      }
      ParallelParse.start(models, found);
    }
  }

  private List<Entry> untaken(List<Entry> entries) {
    List<Entry> strays = new ArrayList<>();
    for (Entry entry : entries) {
      // What a link leads to within the folder is met there.
      boolean isOriginal = entry.original() == entry;
      if (isOriginal && !projects.takesIn(entry) && !projects.isInLibraryCheckout(entry)) {
        strays.add(entry);
        if (entry.isScript() && isInTestFolderOutsideGame(entry)) {
          sources.of(entry).markAsTest();
        }
      }
    }
    return strays;
  }

  private boolean isInTestFolderOutsideGame(Entry script) {
    for (Entry step : script.stepsFrom(root)) {
      if (step == script || Services.namedBy(step) != null || Services.isSide(step.name())) {
        return false;
      }
      if (Conventions.mayBeTestFolder(step)) {
        return !Services.isUnmistakable(root.name());
      }
    }
    return false;
  }

  private void finish(Draft draft) {
    BuildOutput.dropFrom(draft, sources);
    Map<Entry, List<Entry>> leftovers = Leftovers.takeFrom(draft, projects, sources);
    new Inference(draft.root, sources, omissions).place(draft.strays, draft.folder);
    Set<ScriptFile> own = draft.strays.isEmpty() ? draft.mapped : Draft.scriptFilesIn(draft.root);
    if (!own.isEmpty()) {
      files.addAll(own);
      foldersWithScripts.add(draft.folder);
      games.add(new Place(draft.name, folderOf(draft.folder), draft.root, null));
    }
    for (Map.Entry<Entry, List<Entry>> group : leftovers.entrySet()) {
      Entry folder = group.getKey();
      Instance tree = Draft.emptyPlace();
      new Inference(tree, sources, omissions).place(group.getValue(), folder);
      Set<ScriptFile> stale = new HashSet<>(Draft.scriptFilesIn(tree));
      files.addAll(stale);
      tree.borrowFrom(draft.root);
      String part = folder == draft.folder ? "unmapped scripts" : folder.name();
      games.add(
          new Place(
              draft.name + " (" + part + ")", folder.path(), tree, own.isEmpty() ? null : stale));
    }
  }

  /**
   * Whoever names a path with only libraries or tests in it wants those checked, so they become the
   * user's own. Returns false if the path has no scripts at all.
   */
  private boolean ensureOwnCode(Workspace workspace) {
    List<ScriptFile> vendored = new ArrayList<>();
    List<ScriptFile> tests = new ArrayList<>();
    for (ScriptFile file : files) {
      if (workspace.covers(file)) {
        Ownership ownership = file.ownership();
        if (ownership == Ownership.OWN) {
          return true;
        }
        (ownership == Ownership.VENDORED ? vendored : tests).add(file);
      }
    }
    List<ScriptFile> meant = vendored.isEmpty() ? tests : vendored;
    for (ScriptFile file : meant) {
      file.claim();
    }
    return !meant.isEmpty();
  }

  private static Path folderOf(Entry top) {
    return (top.isFolder() ? top : Objects.requireNonNull(top.parent())).path();
  }
}
