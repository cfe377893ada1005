package dev.saveproof.game.tree;

import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.Script.Role;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.source.LazySource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  public void setClassName(String className) {
    this.className = className;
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
    properties.put(key, value);
  }

  public void setAttribute(String key, Object value) {
    attributes.put(key, value);
  }

  public void add(Instance child) {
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
    for (Instance theirs : other.children) {
      Instance ours = child(theirs.name);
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
    return className;
  }

  @Override
  public @Nullable Instance parent() {
    return parent;
  }

  @Override
  public List<GameNode> children() {
    return Collections.unmodifiableList(children);
  }

  @Override
  public @Nullable Instance child(String childName) {
    return childrenByName.get(childName);
  }

  @Override
  public @Nullable Script script() {
    return script;
  }

  @Override
  public Map<String, Object> properties() {
    return Collections.unmodifiableMap(properties);
  }

  @Override
  public Map<String, Object> attributes() {
    return Collections.unmodifiableMap(attributes);
  }

  @Override
  public boolean isUnknown() {
    return unknown;
  }

  /** The dotted path below the root, as {@code GetFullName} gives it. */
  @Override
  public String toString() {
    return parent == null || parent.parent == null ? name : parent + "." + name;
  }
}
