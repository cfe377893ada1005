package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.engine.Signal;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tags of {@code CollectionService}. */
public final class Tags {
  private final DataModel dataModel;
  private final Map<Instance, Set<String>> tagsOf = new HashMap<>();

  /** By tag, the tagged Instances that are in the tree. */
  private final Map<String, Set<Instance>> tagged = new HashMap<>();

  Tags(DataModel dataModel) {
    this.dataModel = dataModel;
  }

  void add(Instance instance, String tag) {
    tagsOf.computeIfAbsent(instance, unused -> new LinkedHashSet<>()).add(tag);
    update(instance, tag, instance.isDescendantOf(dataModel.root()));
  }

  /** A tag from the game's files, which was there before any script could listen. */
  void restore(Instance instance, String tag) {
    tagsOf.computeIfAbsent(instance, unused -> new LinkedHashSet<>()).add(tag);
    tagged.computeIfAbsent(tag, unused -> new LinkedHashSet<>()).add(instance);
  }

  void remove(Instance instance, String tag) {
    if (tagsOf.containsKey(instance) && tagsOf.get(instance).remove(tag)) {
      update(instance, tag, false);
    }
  }

  List<String> of(Instance instance) {
    return List.copyOf(tagsOf.getOrDefault(instance, Set.of()));
  }

  List<Instance> with(String tag) {
    dataModel.buildTagged(tag);
    return List.copyOf(tagged.getOrDefault(tag, Set.of()));
  }

  void copy(Instance original, Instance copy) {
    of(original).forEach(tag -> add(copy, tag));
  }

  void moved(Instance instance) {
    for (String tag : of(instance)) {
      update(instance, tag, instance.isDescendantOf(dataModel.root()));
    }
  }

  Signal signal(String tag, boolean added) {
    return dataModel.service("CollectionService").signal((added ? "added " : "removed ") + tag);
  }

  private void update(Instance instance, String tag, boolean isListed) {
    Set<Instance> listed = tagged.computeIfAbsent(tag, unused -> new LinkedHashSet<>());
    if (isListed ? listed.add(instance) : listed.remove(instance)) {
      signal(tag, isListed).fire(instance);
    }
  }
}
