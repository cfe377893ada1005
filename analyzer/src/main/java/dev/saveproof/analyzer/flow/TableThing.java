package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every table that one expression makes. Clones count as their original. */
public final class TableThing implements Thing {
  /** Stands for all computed and positional keys. No string of bytes equals it. */
  public static final String ANY_KEY = "\u0100";

  private final Solver solver;
  private final @Nullable Site site;
  private final Map<String, Slot> cells = new LinkedHashMap<>();
  private final Map<String, Slot> lookups = new HashMap<>();
  private final Map<String, List<FieldWrite>> writes = new LinkedHashMap<>();
  private final boolean isModule;
  private @Nullable Slot values;
  final Slot keys = new Slot();
  final Slot metatables = new Slot();

  /** The tables that its metatables' {@code __index} names. */
  final Slot parents = new Slot();

  /** This table, and all that inherit from it. */
  final Slot family = new Slot();

  TableThing(Solver solver, @Nullable Site site) {
    this.solver = solver;
    this.site = site;
    isModule =
        site != null && site.unit().isModule() && site.unit().outline().isReturned(site.node());
    solver.add(family, this);
    solver.derive(parents, metatables, this::inheritThrough);
    solver.watch(parents, this::joinFamily);
  }

  private void inheritThrough(Thing metatable) {
    if (metatable instanceof TableThing table) {
      solver.connect(table.cell("__index"), parents);
    }
  }

  private void joinFamily(Thing parent) {
    if (parent instanceof TableThing table) {
      solver.connect(family, table.family);
    }
  }

  @Override
  public boolean isTracked() {
    return true;
  }

  /** Whether it is the table that a module returns. */
  public boolean isModule() {
    return isModule;
  }

  /** Absent for tables that the engine makes, such as {@code _G}. */
  public @Nullable Site site() {
    return site;
  }

  public List<FieldWrite> writes(String key) {
    return writes.getOrDefault(key, List.of());
  }

  /** The keys that are written anywhere, {@link #ANY_KEY} among them. */
  public Set<String> writtenKeys() {
    return writes.keySet();
  }

  void noteWrite(String key, FieldWrite write) {
    writes.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(write);
  }

  /** What is stored under exactly this key. */
  Slot cell(String key) {
    Slot cell = cells.get(key);
    if (cell == null) {
      cell = new Slot();
      cells.put(key, cell);
      solver.connect(cell, values);
    }
    return cell;
  }

  /** What is stored under any key. */
  Slot values() {
    if (values == null) {
      values = new Slot();
      for (Slot cell : cells.values()) {
        solver.connect(cell, values);
      }
    }
    return values;
  }

  /** What reading this name gives: its own entry, one under a computed key, or an inherited one. */
  Slot lookup(String name, Modules modules) {
    Slot known = lookups.get(name);
    if (known != null) {
      return known;
    }
    Slot lookup = new Slot();
    lookups.put(name, lookup);
    solver.connect(cell(name), lookup);
    solver.derive(
        lookup,
        cell(ANY_KEY),
        thing -> {
          if (modules.canBeRegisteredAs(thing, name)) {
            solver.add(lookup, thing);
          }
        });
    solver.derive(
        lookup,
        parents,
        parent -> {
          if (parent instanceof TableThing table) {
            solver.connect(table.lookup(name, modules), lookup);
          }
        });
    return lookup;
  }
}
