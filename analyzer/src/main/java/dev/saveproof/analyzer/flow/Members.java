package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.game.GameNode;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and writes of fields, on tables and on everything else. */
final class Members {
  private final Graph graph;

  Members(Graph graph) {
    this.graph = graph;
  }

  /** {@code result} holds {@code owner.name}, or any entry of the owner when there is no name. */
  void load(Thing owner, @Nullable String name, @Nullable Slot result) {
    if (result == null) {
      return;
    }
    if (owner instanceof TableThing table) {
      graph.solver.connect(
          name == null ? table.values() : table.lookup(name, graph.modules), result);
    } else if (name != null) {
      if (name.equals("Data")
          && owner instanceof Thing.External external
          && external.library() == Library.DATA) {
        graph.solver.connect(graph.templates, result);
      }
      Thing member = graph.things.member(owner, name);
      if (member != null) {
        graph.solver.add(result, member);
      }
    }
  }

  /** The assignment of {@code value} to a field or an index. */
  void store(UnitGraph unit, Expr target, @Nullable Expr value, @Nullable Slot slot) {
    Slot holders = unit.slot(Objects.requireNonNull(Syntax.objectOf(target)));
    String name = unit.outline.memberName(target);
    Expr key = name == null && target instanceof Expr.Index index ? index.key() : null;
    FieldWrite write = new FieldWrite(new Site(unit.unit, target), key, value);
    graph.solver.watch(
        holders,
        holder -> {
          if (holder instanceof TableThing table) {
            put(table, name, write, slot);
          } else if ("OnInvoke".equals(name)) {
            graph.signals.connect(holder, slot);
          } else if ("Name".equals(name) && holder instanceof Thing.Made && value != null) {
            graph.signals.name(holder, unit.outline.constantText(value));
          }
        });
    export(slot); // Whether or not the holder can be followed.
    if (name != null && Trigger.isCallback(name)) {
      graph.calls.noteHandover(slot, write.site());
    }
  }

  void put(TableThing table, @Nullable String name, FieldWrite write, @Nullable Slot slot) {
    String key = name == null ? TableThing.ANY_KEY : name;
    UnitGraph unit = graph.of(write.site().unit());
    table.noteWrite(key, write);
    if (write.key() != null) {
      graph.solver.connect(unit.slot(write.key()), table.keys);
    }
    if (slot == null) {
      return;
    }
    graph.solver.connect(slot, table.cell(key));
    export(slot);
    if (write.value() instanceof Expr.Function syntax && unit.function(syntax).takesSelf()) {
      graph.solver.connect(table.family, unit.slot(syntax.parameters().get(0)));
    }
  }

  /** The functions in this slot can be reached from outside their script. */
  void export(@Nullable Slot slot) {
    graph.solver.watch(
        slot,
        thing -> {
          if (thing instanceof FunctionThing function) {
            function.isExported = true;
          }
        });
  }

  /** A child that is looked up by a name which cannot be followed may be any module there. */
  void assumeAnyModule(Thing parent, @Nullable Slot names, Slot result) {
    if (parent instanceof Thing.Place place && names != null) {
      graph.solver.lastResort(
          () -> {
            for (GameNode child :
                names.isWanted && names.things.isEmpty()
                    ? place.node().children()
                    : List.<GameNode>of()) {
              if (child.className().equals("ModuleScript")) {
                graph.solver.add(result, graph.things.place(child));
              }
            }
          });
    }
  }
}
