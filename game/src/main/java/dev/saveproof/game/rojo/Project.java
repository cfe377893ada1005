package dev.saveproof.game.rojo;

import dev.saveproof.game.GameException;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Json;
import dev.saveproof.game.disk.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A Rojo project file. */
public final class Project {
  private record IgnoreRule(Glob glob, boolean negated) {}

  private record SyncRule(
      Glob pattern, @Nullable Glob exclude, String use, @Nullable String suffix) {}

  private final Entry file;
  private final Map<String, Object> fields;
  private final List<IgnoreRule> ignoreRules = new ArrayList<>();
  private final List<SyncRule> syncRules = new ArrayList<>();

  /** Throws {@link GameException} unless the file is a project. */
  public Project(Entry file) {
    this.file = file;
    try {
      fields = Json.members(Json.read(file));
    } catch (Json.InvalidException e) {
      throw new GameException(file.path() + " is " + e.getMessage(), e);
    }
    if (!(fields.get("tree") instanceof Map)) {
      throw new GameException(file.path() + " is not a Rojo project: it has no \"tree\"");
    }
    for (Object item : Json.items(fields.get("globIgnorePaths"))) {
      if (item instanceof String pattern) {
        boolean negated = pattern.startsWith("!");
        ignoreRules.add(new IgnoreRule(glob(negated ? pattern.substring(1) : pattern), negated));
      }
    }
    for (Object item : Json.items(fields.get("syncRules"))) {
      Map<String, Object> rule = Json.members(item);
      if (rule.get("pattern") instanceof String pattern && rule.get("use") instanceof String use) {
        Glob exclude = rule.get("exclude") instanceof String text ? glob(text) : null;
        syncRules.add(new SyncRule(glob(pattern), exclude, use, Json.text(rule.get("suffix"))));
      }
    }
  }

  private Glob glob(String pattern) {
    try {
      return new Glob(folder(), pattern);
    } catch (IllegalArgumentException e) {
      throw new GameException(file.path() + " has a malformed pattern: " + pattern, e);
    }
  }

  public Entry file() {
    return file;
  }

  public Entry folder() {
    return Objects.requireNonNull(file.parent());
  }

  /** The file's name before {@code .project.json}. */
  public String stem() {
    return Names.stem(Names.stem(file.name()));
  }

  public boolean isDefault() {
    return stem().equals("default");
  }

  public String name() {
    return fields.get("name") instanceof String name
        ? name
        : isDefault() ? folder().name() : stem();
  }

  /** Whether it describes a whole place. Tools akin to Rojo leave the root's class out. */
  public boolean isPlace() {
    Object className = tree().get("$className");
    return className == null
        ? tree().containsKey("ServerScriptService") || tree().containsKey("ReplicatedStorage")
        : className.equals("DataModel");
  }

  Map<String, Object> tree() {
    return Json.members(fields.get("tree"));
  }

  boolean emitsLegacyScripts() {
    return !(fields.get("emitLegacyScripts") instanceof Boolean legacy) || legacy;
  }

  /** Whether an entry is ignored, given what the projects around this one said. */
  boolean ignores(Entry entry, boolean ignoredSoFar) {
    boolean ignored = ignoredSoFar;
    for (IgnoreRule rule : ignoreRules) {
      if (rule.glob.matches(entry)) {
        ignored = !rule.negated;
      }
    }
    return ignored;
  }

  FileUse useOf(Entry entry) {
    String name = entry.name();
    for (SyncRule rule : syncRules) {
      if (rule.pattern.matches(entry) && (rule.exclude == null || !rule.exclude.matches(entry))) {
        if (rule.suffix == null) {
          return new FileUse(rule.use, Names.stem(name));
        }
        int cut = name.endsWith(rule.suffix) ? rule.suffix.length() : 0;
        return new FileUse(rule.use, name.substring(0, name.length() - cut));
      }
    }
    return FileUse.byDefault(name);
  }

  /** A node's {@code $path}, whether required or optional. */
  static @Nullable String pathOf(Map<String, Object> node) {
    Object path = node.get("$path");
    return Json.text(path instanceof Map ? Json.members(path).get("optional") : path);
  }

  /** Whether the tree takes in this entry, a folder above it, or something inside it. */
  public boolean touches(Entry entry) {
    return touches(tree(), entry);
  }

  private boolean touches(Map<String, Object> node, Entry entry) {
    String path = pathOf(node);
    Entry target = path == null ? null : folder().find(path);
    if (target != null && (entry.isWithin(target) || target.isWithin(entry))) {
      return true;
    }
    for (Map.Entry<String, Object> child : node.entrySet()) {
      if (!child.getKey().startsWith("$") && touches(Json.members(child.getValue()), entry)) {
        return true;
      }
    }
    return false;
  }
}
