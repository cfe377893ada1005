package dev.saveproof.game.rojo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.game.GameException;
import dev.saveproof.game.Unread;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Json;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.place.FormatException;
import dev.saveproof.game.source.DataFile;
import dev.saveproof.game.source.Sources;
import dev.saveproof.game.tree.Instance;
import dev.saveproof.game.tree.Saved;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns projects, folders and files into the instances of one tree, as Rojo does. */
public final class Snapshots {
  /** Projects can take each other in many times over, so the limit on files does not bound this. */
  private static final int MAX_INSTANCES = 500_000;

  private final Sources sources;
  private final Omissions omissions;
  private final Descriptions descriptions;

  /** The projects being built, outermost first. */
  private final List<Project> nesting = new ArrayList<>();

  private final Set<Entry> visited = new HashSet<>();
  private final Set<Entry> ignored = new HashSet<>();
  private final Map<Entry, Instance> nestedProjects = new HashMap<>();
  private int instances;

  public Snapshots(Sources sources, Omissions omissions) {
    this.sources = sources;
    this.omissions = omissions;
    this.descriptions = new Descriptions(omissions);
  }

  /** The folders, projects and models that have been taken in. */
  public Set<Entry> visited() {
    return visited;
  }

  /** The files and folders that a project has left out on purpose. */
  public Set<Entry> ignored() {
    return ignored;
  }

  /** What each folder with a project of its own has become. */
  public Map<Entry, Instance> nestedProjects() {
    return nestedProjects;
  }

  public @Nullable Instance ofProject(Project project) {
    for (Project outer : nesting) {
      if (outer.file() == project.file()) {
        throw new GameException(project.file().path() + " includes itself through a $path");
      }
    }
    visited.add(project.file());
    nesting.add(project);
    Instance root = ofNode(project, project.name(), project.tree(), "");
    nesting.remove(nesting.size() - 1);
    return root;
  }

  private @Nullable Instance ofNode(
      Project project, String name, Map<String, Object> node, String parentClass) {
    String path = Project.pathOf(node);
    Entry target = path == null ? null : project.folder().find(path);
    Instance instance = target == null ? null : ofTarget(target, project, parentClass.isEmpty());
    String className = Json.text(node.get("$className"));
    if (className == null) {
      className =
          parentClass.isEmpty() && project.isPlace()
              ? "DataModel"
              : impliedClass(name, parentClass);
    }
    if (instance == null) {
      boolean optional = node.get("$path") instanceof Map;
      if (optional && className == null) {
        return null;
      }
      instance = new Instance(name, "Folder");
      if (path != null && !optional) {
        instance.markUnknown();
        omissions.addMissing(project, path);
      }
    }
    if (instance.source() != null && impliedClass(name, parentClass) != null) {
      // A service cannot be a script, so its folder's init script is meant to run inside it.
      Instance service = new Instance(name, "Folder");
      service.add(instance);
      instance = service;
    }
    instance.rename(name);
    if (className != null && instance.className().equals("Folder")) {
      instance.setClassName(className);
    }
    Properties.apply(node.get("$properties"), node.get("$attributes"), instance);
    if (node.containsKey("$properties")) {
      descriptions.noteEmbeddedScript(instance, project.file());
    }
    for (Map.Entry<String, Object> member : node.entrySet()) {
      if (!member.getKey().startsWith("$") && member.getValue() instanceof Map) {
        Instance child =
            ofNode(project, member.getKey(), Json.members(member.getValue()), instance.className());
        if (child != null && target != null && Names.isPlace(target.name())) {
          instance.merge(child);
        } else if (child != null) {
          instance.add(child);
        }
      }
    }
    return instance;
  }

  /** A {@code $path} of {@code "."} is common, and cannot mean the project itself again. */
  private @Nullable Instance ofTarget(Entry target, Project project, boolean isRoot) {
    if (target.isFile() && Names.isPlace(target.name())) {
      return ofRobloxFile(target, Names.stem(target.name()), isRoot);
    }
    if (target == project.folder() && project.isDefault()) {
      return ofPlainFolder(target);
    }
    return target.isFile() ? ofFile(target) : ofEntry(target);
  }

  private static @Nullable String impliedClass(String name, String parentClass) {
    boolean implied =
        switch (parentClass) {
          case "DataModel" -> true;
          case "StarterPlayer" ->
              name.equals("StarterPlayerScripts") || name.equals("StarterCharacterScripts");
          case "Workspace" -> name.equals("Terrain");
          default -> false;
        };
    return implied ? name : null;
  }

  /** What a folder or file becomes inside another folder, if anything. */
  public @Nullable Instance ofEntry(Entry entry) {
    if (++instances > MAX_INSTANCES) {
      throw new GameException(entry.path() + " takes its game past the limit of 500,000 instances");
    }
    if (!entry.isFolder()) {
      return entry.isFile() && !Names.isInitScript(entry.name()) ? ofFile(entry) : null;
    }
    Entry project = entry.child("default.project.json");
    project = project != null ? project : entry.child("default.project.jsonc");
    if (project == null || !project.isFile()) {
      return ofPlainFolder(entry);
    }
    visited.add(entry);
    Instance product = ofProject(new Project(project));
    if (product != null) {
      nestedProjects.put(entry, product);
    }
    return product;
  }

  private Instance ofPlainFolder(Entry folder) {
    visited.add(folder);
    Entry init = Names.initScriptOf(folder);
    Instance instance =
        init == null
            ? new Instance(folder.name(), "Folder")
            : ofScript(init, FileUse.byDefault(init.name()).use(), folder.name());
    for (Entry entry : folder.children()) {
      if (isIgnored(entry)) {
        ignored.add(entry);
      } else if (!isClutter(entry)) {
        Instance child = ofEntry(entry);
        if (child != null) {
          instance.add(child);
        }
      }
    }
    descriptions.applyMeta(folder, "init", instance);
    return instance;
  }

  private boolean isClutter(Entry entry) {
    String name = entry.name();
    if (name.equals(".git") || name.equals("node_modules") || name.startsWith("._")) {
      return true;
    }
    // The projects that lie beside the one being built are other views of the same files.
    return Names.isProject(name)
        && !nesting.isEmpty()
        && entry.parent() == nesting.get(nesting.size() - 1).folder();
  }

  private boolean isIgnored(Entry entry) {
    boolean isIgnored = false;
    for (Project project : nesting) {
      isIgnored = project.ignores(entry, isIgnored);
    }
    return isIgnored;
  }

  private @Nullable Instance ofFile(Entry file) {
    FileUse use =
        nesting.isEmpty()
            ? FileUse.byDefault(file.name())
            : nesting.get(nesting.size() - 1).useOf(file);
    String name = use.name();
    Instance instance =
        switch (use.use()) {
          case "project" -> ofProject(new Project(file));
          case "jsonModel" -> descriptions.model(file, name);
          case "json" -> ofData(file, DataFile.Format.JSON, name);
          case "toml" -> ofData(file, DataFile.Format.TOML, name);
          case "yaml" -> ofData(file, DataFile.Format.YAML, name);
          case "text" -> ofText(file, name);
          case "csv" -> new Instance(name, "LocalizationTable");
          case "rbxm", "rbxmx" -> ofRobloxFile(file, name, false);
          default -> use.use().endsWith("Script") ? ofScript(file, use.use(), name) : null;
        };
    if (instance == null) {
      ignored.add(file);
    } else {
      descriptions.applyMeta(file.parent(), name, instance);
    }
    return instance;
  }

  private Instance ofScript(Entry file, String use, String name) {
    boolean legacy = nesting.isEmpty() || nesting.get(nesting.size() - 1).emitsLegacyScripts();
    Instance script = new Instance(name, "Script");
    switch (use) {
      case "serverScript" -> script.setProperty("RunContext", legacy ? "Legacy" : "Server");
      case "legacyServerScript" -> script.setProperty("RunContext", "Legacy");
      case "runContextServerScript" -> script.setProperty("RunContext", "Server");
      case "pluginScript" -> script.setProperty("RunContext", "Plugin");
      case "clientScript", "legacyClientScript", "runContextClientScript" -> {
        if (use.equals("clientScript") ? legacy : use.equals("legacyClientScript")) {
          script.setClassName("LocalScript");
        } else {
          script.setProperty("RunContext", "Client");
        }
      }
      default -> script.setClassName("ModuleScript");
    }
    script.setSource(sources.of(file), !nesting.isEmpty());
    return script;
  }

  private Instance ofData(Entry file, DataFile.Format format, String name) {
    Instance module = new Instance(name, "ModuleScript");
    module.setSource(sources.dataOf(file, format), !nesting.isEmpty());
    return module;
  }

  private static Instance ofText(Entry file, String name) {
    Instance value = new Instance(name, "StringValue");
    value.setProperty("Value", new String(file.read(), ISO_8859_1).replace("\r\n", "\n"));
    return value;
  }

  private Instance ofRobloxFile(Entry file, String name, boolean isPlace) {
    visited.add(file.original());
    try {
      Saved saved = new Saved(file, sources);
      return isPlace ? saved.asPlace() : saved.asModel(name);
    } catch (FormatException e) {
      omissions.add(file, Unread.Kind.INVALID_FILE, String.valueOf(e.getMessage()));
      Instance unknown = new Instance(name, "Folder");
      unknown.markUnknown();
      return unknown;
    }
  }
}
