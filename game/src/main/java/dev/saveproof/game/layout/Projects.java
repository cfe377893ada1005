package dev.saveproof.game.layout;

import dev.saveproof.game.Script.Role;
import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.rojo.Omissions;
import dev.saveproof.game.rojo.Project;
import dev.saveproof.game.rojo.Snapshots;
import dev.saveproof.game.source.Conventions;
import dev.saveproof.game.source.ScriptFile;
import dev.saveproof.game.source.Sources;
import dev.saveproof.game.tree.Instance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides which Rojo projects are games, rather than parts or other views of one. */
final class Projects {
  private static final List<String> SIDE_VIEWS =
      List.of(
          "dev",
          "develop",
          "development",
          "debug",
          "build",
          "serve",
          "sourcemap",
          "analysis",
          "analyze",
          "typecheck",
          "ci",
          "stories",
          "storybook");

  /** In the order in which projects get to claim scripts. */
  private enum Purpose {
    /** A model or library at the top: what the repository is there to publish. */
    PRODUCT,
    PLACE,
    SIDE_VIEW,
    MODEL,
    TESTS
  }

  private record Candidate(Project project, Purpose purpose) implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      int order = purpose.compareTo(other.purpose);
      order = order != 0 ? order : depth() - other.depth();
      return order != 0 ? order : Boolean.compare(other.project.isDefault(), project.isDefault());
    }

    int depth() {
      return project.file().path().getNameCount();
    }
  }

  final List<Draft> drafts = new ArrayList<>();

  private final Entry root;
  private final Sources sources;
  private final Omissions omissions;
  private final Set<ScriptFile> mapped = new HashSet<>();
  private final Set<Entry> visited = new HashSet<>();
  private final Set<Entry> ignored = new HashSet<>();
  private final Map<Entry, Instance> nested = new HashMap<>();

  Projects(Entry root, Sources sources, Omissions omissions) {
    this.root = root;
    this.sources = sources;
    this.omissions = omissions;
  }

  void choose(List<Entry> files) {
    List<Candidate> candidates = new ArrayList<>();
    for (Entry file : files) {
      if (sources.ownershipOf(file.parent()) == Ownership.OWN) {
        Project project = new Project(file);
        candidates.add(new Candidate(project, purposeOf(project)));
      }
    }
    Collections.sort(candidates);
    for (Candidate candidate : candidates) {
      Entry file = candidate.project.file();
      if (!visited.contains(file) && !isInLibraryCheckout(file)) {
        consider(candidate.project, candidate.purpose);
      }
    }
  }

  private boolean isLibraryRepository() {
    return drafts.isEmpty() || !drafts.get(0).isRojoPlace;
  }

  private Purpose purposeOf(Project project) {
    boolean isAtTop = project.folder() == root;
    if (Conventions.mentionsTests(project.stem())
        || (!isAtTop && Conventions.mayBeTestFolder(project.folder()))) {
      return Purpose.TESTS;
    }
    if (!project.isPlace()) {
      return isAtTop && project.isDefault() ? Purpose.PRODUCT : Purpose.MODEL;
    }
    return Collections.disjoint(Names.words(project.stem()), SIDE_VIEWS)
        ? Purpose.PLACE
        : Purpose.SIDE_VIEW;
  }

  private void consider(Project project, Purpose purpose) {
    Omissions itsOmissions = new Omissions(sources);
    Snapshots snapshots = new Snapshots(sources, itsOmissions);
    Instance tree = snapshots.ofProject(project);
    if (tree == null) {
      return;
    }
    Draft draft = draftOf(project, tree);
    if (!isGame(draft, purpose)) {
      return;
    }
    if (purpose != Purpose.TESTS && project.folder() == root) {
      if (isLibraryRepository() && tree.source() instanceof ScriptFile main) {
        claimLibrary(main, draft);
      }
      claimNamesake(draft);
    }
    drafts.add(draft);
    mapped.addAll(draft.mapped);
    visited.addAll(snapshots.visited());
    ignored.addAll(snapshots.ignored());
    nested.putAll(snapshots.nestedProjects());
    omissions.addAll(itsOmissions);
  }

  private static Draft draftOf(Project project, Instance tree) {
    if (tree.className().equals("DataModel")) {
      return new Draft(project.name(), project.folder(), tree, true);
    }
    // A model is checked as if it had been inserted where its scripts run.
    Instance place = Draft.emptyPlace();
    Services.in(place, Services.SERVER).add(tree);
    if (Names.words(project.stem() + " " + project.name()).contains("plugin")) {
      for (Instance script : tree.withSources()) {
        if (!script.className().equals("ModuleScript")) {
          script.assumeRole(Role.DORMANT);
        }
      }
    }
    return new Draft(project.name(), project.folder(), place, false);
  }

  private boolean isGame(Draft draft, Purpose purpose) {
    boolean isAlone = true;
    for (Draft other : drafts) {
      if (other.mapped.equals(draft.mapped) && !draft.mapped.isEmpty()) {
        return false;
      }
      isAlone &= !draft.folder.isWithin(other.folder);
    }
    if (purpose == Purpose.PLACE) {
      return isAlone || !draft.mapped.isEmpty();
    }
    boolean addsCode = false;
    for (ScriptFile file : draft.mapped) {
      if (!mapped.contains(file) && file.ownershipByPath() == Ownership.OWN) {
        if (purpose == Purpose.TESTS && !isAlone && isNamedAsTest(file.entry())) {
          file.markAsTest();
        } else {
          addsCode = true;
        }
      }
    }
    return addsCode;
  }

  private boolean isNamedAsTest(Entry file) {
    for (Entry step : file.stepsFrom(root)) {
      if (Conventions.mentionsTests(step.name())) {
        return true;
      }
    }
    return false;
  }

  /** Whoever checks a library's own repository wants to hear about the library. */
  private static void claimLibrary(ScriptFile main, Draft draft) {
    if (main.library() != null) {
      for (ScriptFile file : draft.mapped) {
        if (file.ownershipByPath() == Ownership.OWN) {
          file.claim();
        }
      }
    }
  }

  /** Some libraries are developed in a place, which then bears their name. */
  private static void claimNamesake(Draft draft) {
    String library = Conventions.libraryCalled(draft.name);
    if (library != null) {
      for (ScriptFile file : draft.mapped) {
        if (file.ownershipByPath() == Ownership.OWN
            && library.equals(file.library())
            && !isInPackages(file, draft)) {
          file.claim();
        }
      }
    }
  }

  /** A demo may bear a library's name too, and keeps its copy among packages. */
  private static boolean isInPackages(ScriptFile file, Draft draft) {
    for (Path name : draft.folder.path().relativize(file.path())) {
      if (Conventions.commandThatFills(name.toString()) != null) {
        return true;
      }
    }
    return false;
  }

  boolean takesIn(Entry entry) {
    return entry.isScript() ? mapped.contains(sources.of(entry)) : isReachedInto(entry);
  }

  private boolean isReachedInto(Entry folder) {
    for (Draft draft : drafts) {
      if (draft.uses(folder)) {
        return true;
      }
    }
    return visited.contains(folder);
  }

  /** Whether a project leaves an entry out on purpose. */
  boolean ignores(Entry entry) {
    for (Entry at = entry; at != null; at = at.parent()) {
      if (ignored.contains(at)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an entry came along with a library's whole repository, as its examples do. */
  boolean isInLibraryCheckout(Entry entry) {
    for (Entry at = entry.parent(); at != null && at != root; at = at.parent()) {
      Instance product = nested.get(at);
      if (product != null
          && product.source() instanceof ScriptFile main
          && main.ownership() == Ownership.VENDORED) {
        return true;
      }
    }
    return false;
  }
}
