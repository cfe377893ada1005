package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.DeepCopies;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every closure of one function in the source. */
public final class FunctionThing implements Thing {
  private final Unit unit;
  private final Expr.Function syntax;
  private final Site site;
  final @Nullable Slot[] results = new Slot[Tuple.TAIL];
  final Set<Site> calls = new LinkedHashSet<>();
  final Set<Site> handovers = new LinkedHashSet<>();
  @Nullable Slot varargs;

  boolean isExported;
  private boolean isExamined;
  private @Nullable Site deepCopyConstructor;

  FunctionThing(Unit unit, Expr.Function syntax) {
    this.unit = unit;
    this.syntax = syntax;
    site = new Site(unit, syntax);
  }

  /** If all it does is copy its argument in depth, the constructor that makes the copies. */
  public @Nullable Site deepCopyConstructor() {
    if (!isExamined) {
      isExamined = true;
      Expr constructor = DeepCopies.constructorOf(unit.outline(), syntax, name());
      deepCopyConstructor = constructor == null ? null : new Site(unit, constructor);
    }
    return deepCopyConstructor;
  }

  @Override
  public boolean isTracked() {
    return true;
  }

  public Unit unit() {
    return unit;
  }

  public Expr.Function syntax() {
    return syntax;
  }

  public Site site() {
    return site;
  }

  public Outline outline() {
    return unit.outline();
  }

  public List<Stat.Return> returns() {
    return unit.outline().routine(syntax).returns();
  }

  /** Whether it uses one of these names, as a member or as a global. */
  public boolean mentions(String... names) {
    for (String name : names) {
      if (unit.outline().mentions(syntax, name)) {
        return true;
      }
    }
    return false;
  }

  public boolean isScript() {
    return unit.outline().isMain(syntax);
  }

  /** Whether its first parameter is the table that it belongs to. */
  public boolean takesSelf() {
    return !syntax.parameters().isEmpty() && syntax.parameters().get(0).name().equals("self");
  }

  /** Knit lets clients call each {@code function Service.Client:Name(player)}. */
  public boolean isKnitRemote() {
    return unit.outline().parent(syntax) instanceof Stat.GlobalFunction declaration
        && declaration.target() instanceof Expr.Field method
        && method.object() instanceof Expr.Field table
        && table.name().equals("Client");
  }

  /** The name that it is declared or stored under. */
  public @Nullable String name() {
    if (syntax.name() != null) {
      return syntax.name();
    }
    Node parent = unit.outline().parent(syntax);
    if (parent instanceof Stat.Assign assign) {
      return unit.outline().memberName(assign.targets().get(0));
    }
    if (parent instanceof Expr.Table table) {
      for (Expr.Item item : table.items()) {
        if (item.value().id() == syntax.id() && item.key() instanceof Expr.Str key) {
          return key.value();
        }
      }
    }
    return null;
  }
}
