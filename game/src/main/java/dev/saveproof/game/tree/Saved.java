package dev.saveproof.game.tree;

import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.place.FormatException;
import dev.saveproof.game.place.Item;
import dev.saveproof.game.place.RobloxFile;
import dev.saveproof.game.source.Sources;

/** Turns what Studio saved into instances. */
public final class Saved {
  private final Sources sources;
  private final RobloxFile file;

  public Saved(Entry entry, Sources sources) {
    this.sources = sources;
    this.file = sources.robloxFileOf(entry);
  }

  /** A DataModel that holds the file's top-level instances. */
  public Instance asPlace() throws FormatException {
    Instance root = instanceOf(file.root());
    root.setClassName("DataModel");
    root.rename("game");
    return root;
  }

  /** The file's one top-level instance, or else a folder of them all, under this name. */
  public Instance asModel(String name) throws FormatException {
    Instance model;
    if (file.holdsScripts()) {
      model = instanceOf(topOf(file.root()));
    } else {
      model = new Instance(name, "Folder");
      model.defer(new Scenery.WholeModel(file));
    }
    model.rename(name);
    return model;
  }

  /** Adds the file's top-level instances to a parent, as Studio's Insert does. */
  public void insertInto(Instance parent) throws FormatException {
    String className = parent.className();
    fill(parent, file.root());
    parent.setClassName(className);
  }

  static Item topOf(Item root) {
    return root.children().size() == 1 ? root.children().get(0) : root;
  }

  private Instance instanceOf(Item item) {
    if (!item.holdsScripts()) {
      return Scenery.instanceOf(item);
    }
    Instance instance = new Instance(Names.fromLuau(item.name()), item.className());
    fill(instance, item);
    return instance;
  }

  private void fill(Instance instance, Item item) {
    instance.standFor(item);
    Entry script = file.entryOf(item);
    if (script != null) {
      instance.setSource(sources.of(script), true);
    }
    for (Item child : item.children()) {
      instance.add(instanceOf(child));
    }
  }
}
