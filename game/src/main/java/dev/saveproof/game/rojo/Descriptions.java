package dev.saveproof.game.rojo;

import dev.saveproof.game.Unread;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Json;
import dev.saveproof.game.tree.Instance;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON files that describe instances: {@code .meta.json} and {@code .model.json}. */
public final class Descriptions {
  private final Omissions omissions;
  private final Map<Entry, Boolean> foldersWithMetaFiles = new HashMap<>();

  public Descriptions(Omissions omissions) {
    this.omissions = omissions;
  }

  /** Applies {@code name.meta.json} in a folder, if there is one. */
  public void applyMeta(@Nullable Entry folder, String name, Instance instance) {
    if (folder == null || !hasMetaFiles(folder)) {
      return;
    }
    Entry file = folder.child(name + ".meta.json");
    file = file != null ? file : folder.child(name + ".meta.jsonc");
    if (file == null || !file.isFile()) {
      return;
    }
    Map<String, Object> meta = read(file, instance);
    if (instance.className().equals("Folder")
        && meta.get("className") instanceof String className) {
      instance.setClassName(className);
    }
    Properties.apply(meta.get("properties"), meta.get("attributes"), instance);
  }

  private boolean hasMetaFiles(Entry folder) {
    Boolean known = foldersWithMetaFiles.get(folder);
    if (known == null) {
      known = false;
      for (Entry child : folder.children()) {
        known |= child.name().endsWith(".meta.json") || child.name().endsWith(".meta.jsonc");
      }
      foldersWithMetaFiles.put(folder, known);
    }
    return known;
  }

  Instance model(Entry file, String name) {
    Instance model = new Instance(name, "Folder");
    fill(model, read(file, model), file);
    return model;
  }

  private void fill(Instance instance, Map<String, Object> description, Entry file) {
    if (field(description, "className", "ClassName") instanceof String className) {
      instance.setClassName(className);
    }
    Properties.apply(
        field(description, "properties", "Properties"), description.get("attributes"), instance);
    noteEmbeddedScript(instance, file);
    for (Object item : Json.items(field(description, "children", "Children"))) {
      Map<String, Object> childDescription = Json.members(item);
      Instance child = new Instance("Folder", "Folder");
      fill(child, childDescription, file);
      child.rename(
          field(childDescription, "name", "Name") instanceof String name
              ? name
              : child.className());
      instance.add(child);
    }
  }

  /** Code in a JSON string has no lines of its own to report on. */
  void noteEmbeddedScript(Instance instance, Entry file) {
    if (instance.properties().get("Source") instanceof String source && !source.isBlank()) {
      instance.markUnknown();
      omissions.add(file, Unread.Kind.MODEL_FILE, "scripts written inside JSON are not read");
    }
  }

  private static @Nullable Object field(Map<String, Object> object, String key, String olderKey) {
    return object.containsKey(key) ? object.get(key) : object.get(olderKey);
  }

  private Map<String, Object> read(Entry file, Instance described) {
    try {
      return Json.members(Json.read(file));
    } catch (Json.InvalidException e) {
      if (described.source() == null && described.children().isEmpty()) {
        described.markUnknown();
      }
      omissions.add(file, Unread.Kind.INVALID_FILE, String.valueOf(e.getMessage()));
      return Map.of();
    }
  }
}
