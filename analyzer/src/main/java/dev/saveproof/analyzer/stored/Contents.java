package dev.saveproof.analyzer.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.layout.Keys;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.origin.Globals;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Scope;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that a game's writes can store: their values, and all that is put inside those. */
public final class Contents {
  /**
   * Something that is stored.
   *
   * @param item where it is put into a stored table; absent for a write's own value
   * @param holder that table
   * @param write the call that stores it, or that has a library do so
   */
  record Part(Origin origin, Tables.@Nullable Item item, @Nullable Table holder, Site write) {}

  /** A table that is stored, with the way in which it was first found to be. */
  record Table(Part part, List<Tables.Item> items) {
    Origin origin() {
      return part.origin();
    }

    /** The field that holds it. */
    @Nullable String name() {
      return part.item() == null ? null : part.item().name();
    }
  }

  private static final int MAX_TABLES = 5_000;
  private static final int MAX_CALLERS = 16;

  final Origins origins;
  final List<Part> parts = new ArrayList<>();
  private final Map<Site, Table> tables = new LinkedHashMap<>();

  private Contents(Analysis analysis) {
    origins = Origins.of(analysis);
    Set<Term> seen = new HashSet<>();
    for (Effect.Request request : Keys.representatives(analysis)) {
      for (Origin value : origins.written(request)) {
        if (seen.add(value.term()) || value.kind() == Origin.Kind.CLIENT) {
          parts.add(new Part(value, null, null, request.site()));
        }
      }
    }
    for (Site opening : origins.flow().templateGivers()) {
      for (Origin template : origins.templateOf(opening)) {
        parts.add(new Part(template, null, null, opening));
      }
    }
    for (Site setting : librarySettings(analysis)) {
      for (Origin value : origins.argument(Term.of(setting), 1)) {
        parts.add(new Part(value, null, null, setting));
      }
    }
    for (int i = 0; i < parts.size() && tables.size() < MAX_TABLES; i++) {
      Part part = parts.get(i);
      if (part.origin().isTable()
          && isCertain(part.origin())
          && !tables.containsKey(part.origin().site())) {
        open(part);
      }
    }
  }

  /** The calls that hand a library the data that it is to save. */
  private Set<Site> librarySettings(Analysis analysis) {
    Set<Site> calls = new LinkedHashSet<>();
    for (LibraryLoad load : LibrarySaves.of(analysis).loads()) {
      for (String setter : load.library().setters()) {
        for (Site use : origins.flow().program().uses(setter)) {
          if (use.node() instanceof Expr.MethodCall call
              && call.arguments().size() == 1
              && origins.flow().callees(use.unit(), call).isEmpty()) {
            calls.add(use);
          }
        }
      }
    }
    return calls;
  }

  static Contents of(Analysis analysis) {
    return analysis.facts(Contents.class, Contents::new);
  }

  /** Says so if a bound was reached, so that some of what is stored was not looked at. */
  public static List<Undecided> gaps(Analysis analysis) {
    Contents contents = of(analysis);
    return contents.parts.isEmpty()
            || (contents.tables.size() < MAX_TABLES
                && !contents.origins.isExhausted()
                && !contents.origins.hasCutChain())
        ? List.of()
        : List.of(
            new Undecided(
                Excerpts.head(contents.parts.get(0).write()),
                "what this stores has too many parts to follow",
                false));
  }

  Collection<Table> tables() {
    return tables.values();
  }

  boolean isStored(Site constructor) {
    return tables.containsKey(constructor);
  }

  /** Whether it is stored as it is: no computed key picks it, and no test of its type sifts it. */
  static boolean isCertain(Origin value) {
    return !value.isPicked()
        && !(value.isTypeTested() && (!value.isTable() || isTakenForNoTable(value)));
  }

  /** As by {@code if type(value) ~= "table" then return value end}. */
  private static boolean isTakenForNoTable(Origin table) {
    for (Term read : table.reads()) {
      for (Guard guard : Guard.of(read)) {
        if (guard.equality() == null
            && guard.condition().node() instanceof Expr.Binary test
            && "table".equals(read.outline().constantText(test.right()))
            && isTypeOf(Globals.definitionOf(read.outline(), test.left()), read)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isTypeOf(Expr call, Term read) {
    return Syntax.isCallOf(call, "type", "typeof")
        && Syntax.arguments(call).size() == 1
        && read.node() instanceof Expr.LocalRef value
        && read.outline().variable(Expr.ungrouped(Syntax.arguments(call).get(0)))
            == read.outline().variable(value);
  }

  private void open(Part part) {
    Table table = new Table(part, itemsOf(part.origin()));
    tables.put(part.origin().site(), table);
    for (Tables.Item item : table.items()) {
      if (isReplacedBeforeSaving(table, item)) {
        continue;
      }
      for (Origin value : item.value() == null ? List.<Origin>of() : origins.of(item.value())) {
        parts.add(new Part(value, item, table, part.write()));
      }
      for (Origin merged : origins.tables().mergedBy(item)) {
        if (copiesEveryEntry(item)) {
          parts.add(new Part(merged, part.item(), part.holder(), part.write()));
        }
      }
    }
  }

  /**
   * What a helper puts into any table that it is given counts only in the calls that give it this
   * one.
   */
  private List<Tables.Item> itemsOf(Origin table) {
    List<Tables.Item> items = new ArrayList<>();
    for (Tables.Item item : origins.tables().items(table)) {
      List<Scope> calls = callsThatGive(table, item.holder());
      if (calls.isEmpty()) {
        items.add(item);
      }
      for (Scope call : calls) {
        items.add(
            new Tables.Item(
                item.site(),
                item.name(),
                within(call, item.key()),
                within(call, item.value()),
                item.holder()));
      }
    }
    return items;
  }

  /** None, unless the holder is a parameter to which some calls give another table. */
  private List<Scope> callsThatGive(Origin table, @Nullable Term holder) {
    Variable variable = holder == null ? null : holder.outline().variable((Expr) holder.node());
    if (holder == null
        || variable == null
        || variable.isProvided()
        || !(variable.writes().get(0).statement() instanceof Expr.Function syntax)) {
      return List.of();
    }
    FunctionThing helper = origins.flow().function(holder.unit(), syntax);
    List<Site> callers = origins.flow().callers(helper);
    List<Scope> calls = new ArrayList<>();
    for (Site caller :
        callers.size() > 1 && callers.size() <= MAX_CALLERS ? callers : List.<Site>of()) {
      Scope call = Scope.ANY.calling(helper, caller);
      if (origins.tables().canBe(new Term(holder.site(), 0, call), table)) {
        calls.add(call);
      }
    }
    return calls.size() == callers.size() ? List.of() : calls;
  }

  private static @Nullable Term within(Scope call, @Nullable Term term) {
    return term == null ? null : new Term(term.site(), term.position(), call);
  }

  /** A loop that only fills gaps, as one that applies defaults does, may copy any entry. */
  private static boolean copiesEveryEntry(Tables.Item item) {
    for (Guard guard : Guard.of(item.site())) {
      Node test = guard.condition().node();
      Expr key = item.key() == null ? null : (Expr) item.key().node();
      Variable variable = key == null ? null : item.site().outline().variable(key);
      boolean isInLoop =
          variable != null && test.start() > variable.writes().get(0).statement().start();
      if (isInLoop && !(test instanceof Expr.Index && !guard.isTruthy())) {
        return false;
      }
    }
    return true;
  }

  /** A field that a copy of the table drops, or that is set to another form of itself. */
  private boolean isReplacedBeforeSaving(Table table, Tables.Item item) {
    String name = item.name();
    for (Tables.Item other : name == null ? List.<Tables.Item>of() : table.items()) {
      Term value = other.value();
      Term holder = other.holder();
      if (other.site().equals(item.site())
          || value == null
          || holder == null
          || name == null
          || !name.equals(other.name())) {
        continue;
      }
      if (isCopy(holder)
          || (value.node() instanceof Expr.Table && value.outline().mentions(value.node(), name))
          || (Syntax.isCall(value.node()) && value.outline().mentions(value.node(), name))) {
        return true;
      }
    }
    return false;
  }

  private boolean isCopy(Term holder) {
    Expr definition = Globals.definitionOf(holder.outline(), (Expr) holder.node());
    return origins.tables().isCopying(holder.at(definition));
  }
}
