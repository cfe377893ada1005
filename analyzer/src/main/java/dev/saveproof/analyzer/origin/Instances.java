package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What scripts put into Value objects and attributes, which are told apart by name alone. */
public final class Instances {
  private final Program program;
  private @Nullable Map<String, String> classes;
  private @Nullable Map<String, List<Term>> attributes;
  private @Nullable Map<String, List<Term>> values;

  Instances(Program program) {
    this.program = program;
  }

  /** What is assigned to the attribute or the Value object that an origin reads. */
  public List<Term> assignedTo(Origin read) {
    if (read.term().node() instanceof Expr.MethodCall get && read.name().equals("GetAttribute")) {
      return attributes().getOrDefault(nameGivenTo(read.term().outline(), get), List.of());
    }
    String name = valueObjectOf(read);
    return name == null ? List.of() : values().getOrDefault(name, List.of());
  }

  private Map<String, List<Term>> attributes() {
    if (attributes == null) {
      attributes = new HashMap<>();
      for (Site use : program.uses("SetAttribute")) {
        if (use.node() instanceof Expr.MethodCall set && set.arguments().size() > 1) {
          add(attributes, nameGivenTo(use.outline(), set), Term.of(use).at(set.arguments().get(1)));
        }
      }
    }
    return attributes;
  }

  private Map<String, List<Term>> values() {
    if (values == null) {
      values = new HashMap<>();
      for (Site use : program.uses("Value")) {
        Expr value = assignedValue(use);
        if (value != null && use.node() instanceof Expr.Field field) {
          add(values, nameOf(use.outline(), field.object()), Term.of(use).at(value));
        }
      }
    }
    return values;
  }

  private static void add(Map<String, List<Term>> byName, @Nullable String name, Term value) {
    if (name != null) {
      byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
    }
  }

  /** The class of the Value object that an origin reads, if a script makes it. */
  public @Nullable String classOf(Origin read) {
    String name = valueObjectOf(read);
    if (name != null && classes == null) {
      classes = new HashMap<>();
      for (Site use : program.uses("Name")) {
        Outline outline = use.outline();
        Expr value = assignedValue(use);
        String given = value == null ? null : outline.constantText(value);
        if (given != null
            && use.node() instanceof Expr.Field field
            && Globals.definitionOf(outline, field.object()) instanceof Expr.Call made
            && Globals.calledBy(outline, made) == Builtin.NEW_INSTANCE) {
          String type = String.valueOf(nameGivenTo(outline, made));
          classes.merge(given, type, (first, second) -> first.equals(second) ? first : "");
        }
      }
    }
    return name == null || classes == null ? null : classes.get(name);
  }

  private static @Nullable String valueObjectOf(Origin read) {
    return read.is(Origin.Kind.MEMBER, "Value") && read.term().node() instanceof Expr.Field field
        ? nameOf(read.term().outline(), field.object())
        : null;
  }

  private static @Nullable Expr assignedValue(Site target) {
    return target.outline().parent(target.node()) instanceof Stat.Assign assign
            && assign.targets().get(0).id() == target.node().id()
        ? Expr.ungrouped(assign.values().get(0))
        : null;
  }

  private static @Nullable String nameGivenTo(Outline outline, Expr call) {
    List<Expr> arguments = Syntax.arguments(call);
    return arguments.isEmpty() ? null : outline.constantText(arguments.get(0));
  }

  /** The name that an instance is found under, or is given where it is made. */
  private static @Nullable String nameOf(Outline outline, Expr instance) {
    Expr found = Globals.definitionOf(outline, instance);
    if (found instanceof Expr.Binary both && both.operator() == BinaryOperator.AND) {
      return nameOf(outline, both.right());
    }
    if (found instanceof Expr.MethodCall call) {
      return nameGivenTo(outline, call);
    }
    Variable variable = outline.variable(instance);
    for (Expr read :
        variable != null && found instanceof Expr.Call ? variable.reads() : List.<Expr>of()) {
      if (outline.parent(read) instanceof Expr.Field field
          && field.name().equals("Name")
          && outline.parent(field) instanceof Stat.Assign assign) {
        return outline.constantText(assign.values().get(0));
      }
    }
    return outline.memberName(found);
  }
}
