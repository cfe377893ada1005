package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is put in tables, and read from them. A plain copy counts as its original. */
public final class Tables {
  /**
   * One place where a table gets an entry.
   *
   * @param site the assignment's target, the constructor's value, or the call that inserts
   * @param name present when the key is a constant string
   * @param key present when it is computed
   * @param holder the expression for the table; absent in its constructor
   */
  public record Item(
      Term site,
      @Nullable String name,
      @Nullable Term key,
      @Nullable Term value,
      @Nullable Term holder) {}

  private static final int MAX_ITEMS = 400;

  private final Origins origins;
  private final Flow flow;
  private final Map<FunctionThing, Integer> copiedParameters = new HashMap<>();

  /** The flow analysis files what is written to a copy under the copier's one constructor. */
  private final Map<TableThing, FunctionThing> copies = new LinkedHashMap<>();

  private final IdentityHashMap<FieldWrite, Item> itemsInAnyCall = new IdentityHashMap<>();

  Tables(Origins origins) {
    this.origins = origins;
    flow = origins.flow;
  }

  /** Which argument a function returns a plain copy of, or -1. */
  int copiedParameter(FunctionThing function) {
    Integer known = copiedParameters.get(function);
    if (known == null) {
      Expr.Table constructor = Copiers.constructorOf(function);
      TableThing copy = constructor == null ? null : flow.table(function.unit(), constructor);
      if (copy != null) {
        copies.put(copy, function);
      }
      known = copy == null ? -1 : function.syntax().parameters().size() - 1;
      copiedParameters.put(function, known);
    }
    return known;
  }

  /** Whether an expression is a call that returns a plain copy of a table. */
  public boolean isCopying(Term call) {
    if (!Syntax.isCall(call.node())) {
      return false;
    }
    List<FunctionThing> callees = flow.callees(call.unit(), (Expr) call.node());
    return Globals.calledBy(call.outline(), call.node()) == Builtin.CLONE
        || (callees.size() == 1 && copiedParameter(callees.get(0)) >= 0);
  }

  /** Everything that is put in a table. Nothing, for an origin that is no constructor. */
  public List<Item> items(Origin table) {
    return items(table, null);
  }

  private List<Item> items(Origin table, @Nullable String only) {
    TableThing own =
        table.written() instanceof Expr.Table syntax
            ? flow.table(table.term().unit(), syntax)
            : null;
    if (own == null) {
      return List.of();
    }
    List<Item> items = new ArrayList<>();
    Set<Site> seen = new HashSet<>();
    List<TableThing> things = new ArrayList<>(copies.size() + 1);
    things.add(own);
    things.addAll(copies.keySet());
    for (TableThing thing : things) {
      FunctionThing copier = copies.get(thing);
      for (String key : only == null ? List.copyOf(thing.writtenKeys()) : List.of(only)) {
        // Following a holder can bring more writes to light.
        List<FieldWrite> writes = thing.writes(key);
        for (int i = 0, count = writes.size(); i < count && items.size() < MAX_ITEMS; i++) {
          FieldWrite write = writes.get(i);
          if (copier == null || !copier.site().contains(write.site())) {
            Item item = item(table, key, write);
            if ((item.holder() == null || canBe(item.holder(), table)) && seen.add(write.site())) {
              items.add(item);
            }
          }
        }
      }
    }
    return items;
  }

  private Item item(Origin table, String key, FieldWrite write) {
    Site site = write.site();
    Term constructor = table.term();
    // What the function that makes a table puts in it belongs to the same call.
    if (!constructor.scope().equals(Scope.ANY)
        && site.unit() == constructor.unit()
        && site.outline().owner(constructor.node()).contains(site.node())) {
      return item(key, write, constructor.scope());
    }
    Item item = itemsInAnyCall.get(write);
    if (item == null) {
      item = item(key, write, Scope.ANY);
      itemsInAnyCall.put(write, item);
    }
    return item;
  }

  private static Item item(String key, FieldWrite write, Scope scope) {
    Site site = write.site();
    Outline outline = site.outline();
    Term term = new Term(site, 0, scope);
    Node parent = outline.parent(site.node());
    Expr value = write.value();
    Expr holder = null;
    if (value == null || value.id() != site.node().id()) {
      holder =
          site.node() instanceof Expr.Call call
              ? call.arguments().get(0)
              : Syntax.objectOf(site.node());
    }
    Node assigned = parent instanceof Stat.CompoundAssign ? parent : value;
    Expr computed = write.key();
    return new Item(
        term,
        key.equals(TableThing.ANY_KEY) ? null : key,
        computed == null ? null : term.at(computed),
        assigned == null ? null : term.at(assigned),
        holder == null ? null : term.at(holder));
  }

  /** Whether an expression can be a table from this constructor. */
  public boolean canBe(Term expression, Origin table) {
    List<Origin> found = origins.of(expression);
    for (int i = 0; i < found.size(); i++) {
      if (found.get(i).site().equals(table.site())) {
        return true;
      }
    }
    return false;
  }

  /** The tables whose entries an item copies, as in {@code for k, v in t do copy[k] = v end}. */
  public List<Origin> mergedBy(Item item) {
    Term key = item.key();
    Variable variable = key == null ? null : key.outline().variable((Expr) key.node());
    if (key == null
        || variable == null
        || variable.writes().size() != 1
        || variable.writes().get(0).position() != 0
        || !(variable.writes().get(0).statement() instanceof Stat.GenericFor loop)
        || loop.variables().size() < 2
        || item.value() == null) {
      return List.of();
    }
    Variable entry = key.outline().variable(loop.variables().get(1));
    List<Origin> values = origins.of(item.value());
    for (Origin value : values) {
      if (!value.variables().contains(entry)) {
        return List.of();
      }
    }
    return values.isEmpty() ? List.of() : origins.of(source(key.at(loop)));
  }

  /** What a generic loop goes through. */
  public static Term source(Term loop) {
    if (loop.node() instanceof Expr.Call forEach) {
      return forEach.arguments().isEmpty() ? loop : loop.at(forEach.arguments().get(0));
    }
    List<Expr> values = ((Stat.GenericFor) loop.node()).values();
    boolean usesNext = values.size() > 1 && values.get(0) instanceof Expr.Global;
    Expr source = values.get(usesNext ? 1 : 0);
    boolean isWrapped =
        Syntax.isCallOf(source, "pairs", "ipairs") && !Syntax.arguments(source).isEmpty();
    return loop.at(isWrapped ? Syntax.arguments(source).get(0) : source);
  }

  /** {@code object.name} or {@code object[key]}. */
  List<Origin> member(Term read) {
    Term object = read.at(Objects.requireNonNull(Syntax.objectOf(read.node())));
    String name = read.outline().memberName(read.node());
    if ("Data".equals(name) && isProfile(object)) {
      return dataOfProfile(read);
    }
    List<Origin> bases = origins.of(object);
    if (name == null && read.node() instanceof Expr.Index index) {
      List<Origin> keys = origins.of(read.at(index.key()));
      name =
          keys.size() == 1 && keys.get(0).written() instanceof Expr.Str text ? text.value() : null;
    }
    if (name == null) {
      return anyItem(read, bases, affixOf(read.at(((Expr.Index) read.node()).key())));
    }
    List<Origin> found = new ArrayList<>();
    for (Origin base : bases) {
      if (base.isTable()) {
        addNamed(base, name, found, true);
      } else if (base.is(Origin.Kind.GLOBAL, "_G") || base.is(Origin.Kind.GLOBAL, "shared")) {
        for (FieldWrite write : List.copyOf(flow.sharedGlobals().writes(name))) {
          addValue(item(base, name, write), found);
        }
      } else {
        addPart(base, read, name, found);
      }
    }
    return found.isEmpty() ? byFlow(read) : found;
  }

  private boolean isProfile(Term object) {
    for (Thing thing : flow.things(object.unit(), (Expr) object.node())) {
      if (thing instanceof Thing.External external && external.library() == Library.DATA) {
        return true;
      }
    }
    return false;
  }

  /** With several templates, nothing says which a profile started from. */
  private List<Origin> dataOfProfile(Term read) {
    List<Origin> found = new ArrayList<>(List.of(Origin.of(Origin.Kind.LOADED, read)));
    List<Site> givers = flow.templateGivers();
    found.addAll(givers.size() == 1 ? origins.templateOf(givers.get(0)) : List.of());
    return found;
  }

  private void addNamed(Origin table, String name, List<Origin> found, boolean canBeMerged) {
    int before = found.size();
    for (Item item : items(table, name)) {
      addValue(item, found);
    }
    boolean isMissing = canBeMerged && found.size() == before;
    for (Item item : isMissing ? items(table, TableThing.ANY_KEY) : List.<Item>of()) {
      for (Origin merged : mergedBy(item)) {
        addNamed(merged, name, found, false);
      }
    }
  }

  private void addValue(Item item, List<Origin> found) {
    if (item.value() != null) {
      found.addAll(origins.of(item.value()));
    }
  }

  /** A part of something that is no table of the game's. */
  private static void addPart(Origin base, Term read, String name, List<Origin> found) {
    Origin.Kind kind = base.kind();
    if (kind == Origin.Kind.CLIENT) {
      found.add(base);
    } else if (kind == Origin.Kind.LOADED) {
      found.add(new Origin(kind, read, name, base, null, false));
    } else if (kind == Origin.Kind.METHOD && Method.named(base.name()) == Method.ALL_PLAYERS) {
      found.add(Origin.of(Origin.Kind.PLAYER, read));
    } else if (kind != Origin.Kind.WRITTEN && kind != Origin.Kind.ABSENT) {
      found.add(new Origin(Origin.Kind.MEMBER, read, name, base, null, false));
    }
  }

  /** An entry under a key that is not known. */
  List<Origin> anyItem(Term read, List<Origin> bases) {
    return anyItem(read, bases, null);
  }

  private List<Origin> anyItem(Term read, List<Origin> bases, @Nullable String wanted) {
    List<Origin> found = new ArrayList<>();
    for (Origin base : bases) {
      addPart(base, read, "", found);
      boolean isUniform = isUniform(base);
      for (Item item : items(base)) {
        String affix = wanted == null || item.key() == null ? null : affixOf(item.key());
        boolean isAlike =
            (item.name() == null || (isUniform && item.holder() == null))
                && (affix == null || affix.equals(wanted));
        boolean isOther = !isAlike && wanted != null && !wanted.isEmpty();
        for (Origin value :
            item.value() == null || isOther ? List.<Origin>of() : origins.of(item.value())) {
          found.add(isAlike ? value : value.picked());
        }
      }
    }
    return found;
  }

  /** Whether a constructor's entries are all written in one way, so that any stands for all. */
  private static boolean isUniform(Origin table) {
    Object shared = null;
    for (Expr.Item item :
        table.written() instanceof Expr.Table syntax ? syntax.items() : List.<Expr.Item>of()) {
      Expr value = item.value();
      Object form = value instanceof Expr.Num ? Expr.Num.class : null;
      if (value instanceof Expr.Call call
          && call.callee() instanceof Expr.Field maker
          && maker.object() instanceof Expr.Global type) {
        form = type.name();
      }
      if (form == null || (shared != null && !shared.equals(form))) {
        return false;
      }
      shared = form;
    }
    return shared != null;
  }

  /** The constant end of a key such as {@code id .. "_home"}, which sets its entries apart. */
  private static String affixOf(Term key) {
    return Globals.definitionOf(key.outline(), (Expr) key.node()) instanceof Expr.Binary joined
            && joined.right() instanceof Expr.Str suffix
            && joined.operator() == BinaryOperator.CONCAT
        ? suffix.value()
        : "";
  }

  List<Origin> loopVariable(Term loop, int position) {
    Term source = source(loop);
    List<Origin> bases = origins.of(source);
    if (position > 0) {
      return anyItem(source, bases);
    }
    List<Origin> keys = new ArrayList<>();
    for (Origin base : bases) {
      if (base.kind() == Origin.Kind.CLIENT) {
        keys.add(base);
      }
      for (Item item : items(base)) {
        if (item.key() != null) {
          keys.addAll(origins.of(item.key()));
        }
      }
    }
    keys.add(Origin.of(Origin.Kind.INDEX, loop));
    return keys;
  }

  /** The {@code self} of a method: the tables that it belongs to. */
  List<Origin> ofSelf(Term method) {
    Local self = ((Expr.Function) method.node()).parameters().get(0);
    return written(
        flow.things(method.unit(), method.outline().variable(self)),
        Origin.of(Origin.Kind.PARAMETER, method));
  }

  /** The tables and functions that the flow analysis knows, for what is not followed here. */
  List<Origin> byFlow(Term term) {
    return byFlowOr(Origin.of(Origin.Kind.UNKNOWN, term));
  }

  List<Origin> byFlowOr(Origin otherwise) {
    Term term = otherwise.term();
    return written(
        term.position() == 0 ? flow.things(term.unit(), (Expr) term.node()) : List.of(), otherwise);
  }

  private List<Origin> written(List<Thing> things, Origin otherwise) {
    List<Origin> found = new ArrayList<>();
    for (Thing thing : things) {
      Site site =
          thing instanceof TableThing table && !copies.containsKey(table) ? table.site() : null;
      site = thing instanceof FunctionThing function ? function.site() : site;
      if (site != null) {
        Origin origin = Origin.of(Origin.Kind.WRITTEN, Term.of(site));
        found.add(
            things.size() > 1 && otherwise.kind() != Origin.Kind.PARAMETER
                ? origin.picked()
                : origin);
      }
    }
    return found.isEmpty() ? List.of(otherwise) : found;
  }
}
