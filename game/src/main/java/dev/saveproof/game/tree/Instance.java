package dev.saveproof.game.tree;

import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.Script.Role;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.place.Item;
import dev.saveproof.game.source.LazySource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node while its tree is being built. It stops changing once a {@link Place} holds it. */
public final class Instance implements GameNode {
  private String name;
  private String className;
  private @Nullable Instance parent;
  private final List<Instance> children = new ArrayList<>();
  private final Map<String, Instance> childrenByName = new HashMap<>();
  private final Map<String, Object> properties = new LinkedHashMap<>();
  private final Map<String, Object> attributes = new LinkedHashMap<>();
  private List<String> tags = List.of();
  private @Nullable Item item;
  private volatile @Nullable Scenery deferred;
  private boolean unknown;
  private @Nullable LazySource source;
  private boolean mapped;
  private @Nullable Role assumedRole;
  private @Nullable Script script;

  /** Takes the name as ordinary text. */
  public Instance(String name, String className) {
    this.name = Names.toLuau(name);
    this.className = className;
  }

  /** Only before it has a parent. */
  public void rename(String newName) {
    name = Names.toLuau(newName);
  }

  /** Takes on an item's class and values, but not its name or children. */
  void standFor(Item newItem) {
    item = newItem;
    className = newItem.className();
    properties.putAll(newItem.properties());
    attributes.putAll(newItem.attributes());
    tags = newItem.tags();
  }

  /** Leaves all but the name to be filled in on first use. */
  void defer(Scenery scenery) {
    deferred = scenery;
  }

  private Instance filled() {
    if (deferred != null) {
      fill();
    }
    return this;
  }

  private synchronized void fill() {
    Scenery scenery = deferred;
    if (scenery == null) {
      return;
    }
    Item content = scenery.item();
    unknown = content == null;
    if (content != null) {
      standFor(content);
      for (Item child : content.children()) {
        link(Scenery.instanceOf(child));
      }
    }
    deferred = null;
  }

  public void setClassName(String className) {
    filled().className = className;
  }

  public void setTags(List<String> tags) {
    filled().tags = tags;
  }

  public void markUnknown() {
    unknown = true;
  }

  public void setSource(LazySource source, boolean mapped) {
    this.source = source;
    this.mapped = mapped;
  }

  /** Fixes the role, for a script whose place in the tree says nothing reliable. */
  public void assumeRole(Role role) {
    assumedRole = role;
  }

  public void setProperty(String key, Object value) {
    filled().properties.put(key, value);
  }

  public void setAttribute(String key, Object value) {
    filled().attributes.put(key, value);
  }

  public void add(Instance child) {
    filled().link(child);
  }

  /** Adds a child or, if it has one of that name, gives that one the newcomer's children. */
  public void merge(Instance child) {
    Instance existing = child(child.name);
    if (existing == null) {
      add(child);
    } else {
      for (Instance grandchild : child.filled().children) {
        existing.add(grandchild);
      }
    }
  }

  private void link(Instance child) {
    child.parent = this;
    children.add(child);
    childrenByName.putIfAbsent(child.name, child);
  }

  /** The first child of that name, which is made if there is none. */
  public Instance childOrNew(String childName, String childClass) {
    Instance child = child(Names.toLuau(childName));
    if (child == null) {
      child = new Instance(childName, childClass);
      add(child);
    }
    return child;
  }

  /** Copies in what {@code other} has and this lacks, leaving out scripts that would start. */
  public void borrowFrom(Instance other) {
    for (Instance theirs : other.filled().children) {
      Instance ours = child(theirs.name);
      Scenery scenery = theirs.deferred;
      if (ours == null && scenery != null) {
        ours = new Instance(Names.fromLuau(theirs.name), "Folder");
        ours.defer(scenery);
        add(ours);
        continue;
      }
      if (ours == null) {
        boolean starts = theirs.source != null && !theirs.className.equals("ModuleScript");
        ours = new Instance(Names.fromLuau(theirs.name), starts ? "Folder" : theirs.className);
        ours.properties.putAll(theirs.properties);
        ours.attributes.putAll(theirs.attributes);
        ours.unknown = theirs.unknown;
        ours.source = starts ? null : theirs.source;
        ours.mapped = theirs.mapped;
        add(ours);
      }
      ours.borrowFrom(theirs);
    }
  }

  /** This and the instances below it that have a source, parents first. */
  public List<Instance> withSources() {
    List<Instance> found = new ArrayList<>();
    collect(found);
    return found;
  }

  private void collect(List<Instance> found) {
    if (deferred != null) {
      return;
    }
    if (source != null) {
      found.add(this);
    }
    for (Instance child : children) {
      child.collect(found);
    }
  }

  public @Nullable LazySource source() {
    return source;
  }

  /** Settles the role, now that the tree is whole. */
  Script finishScript(LazySource file) {
    Role role = assumedRole == null || Roles.isDisabled(this) ? Roles.of(this) : assumedRole;
    script = new Script(file, this, role, mapped);
    return script;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String className() {
    return filled().className;
  }

  @Override
  public @Nullable Instance parent() {
    return parent;
  }

  @Override
  public List<GameNode> children() {
    return Collections.unmodifiableList(filled().children);
  }

  @Override
  public @Nullable Instance child(String childName) {
    return filled().childrenByName.get(childName);
  }

  @Override
  public @Nullable Script script() {
    return script;
  }

  @Override
  public Map<String, Object> properties() {
    return Collections.unmodifiableMap(filled().properties);
  }

  @Override
  public Map<String, Object> attributes() {
    return Collections.unmodifiableMap(filled().attributes);
  }

  @Override
  public List<String> tags() {
    return filled().tags;
  }

  @Override
  public @Nullable GameNode reference(String property) {
    Item target = filled().item == null ? null : Objects.requireNonNull(item).reference(property);
    return target == null ? null : instanceOf(target);
  }

  /** The instance for another item of the same file, whose children come first and in order. */
  private @Nullable Instance instanceOf(Item target) {
    for (Instance at = this; at != null; at = at.parent) {
      if (at.item == target) {
        return at;
      }
    }
    Item above = target.parent();
    Instance holder = above == null ? null : instanceOf(above);
    return above == null || holder == null
        ? null
        : holder.filled().children.get(above.children().indexOf(target));
  }

  @Override
  public boolean isUnknown() {
    return filled().unknown;
  }

  /** The dotted path below the root, as {@code GetFullName} gives it. */
  @Override
  public String toString() {
    return parent == null || parent.parent == null ? name : parent + "." + name;
  }
}
