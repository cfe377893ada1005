package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.game.Script;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks one call of the standard library. */
final class BuiltinCalls {
  /** In bytes. A longer string can be no key. */
  private static final int MAX_REPEATED = 256;

  private final Walker walker;
  private final Site site;

  BuiltinCalls(Walker walker, Site site) {
    this.walker = walker;
    this.site = site;
  }

  Values call(String name, Values arguments) {
    Value first = arguments.first();
    return switch (Builtin.named(name)) {
      case PCALL ->
          walker.threads.protect(site, () -> walker.invoker.invoke(site, first, arguments.drop(1)));
      case XPCALL -> xpcall(arguments);
      case SPAWN -> spawn(first, arguments.drop(1), null);
      case DEFER -> {
        walker.threads.defer(site, first, arguments.drop(1));
        yield Values.of(Value.SOME);
      }
      case DELAY -> spawn(arguments.get(1), arguments.drop(2), first);
      case SLEEP -> {
        walker.threads.sleep(site, first);
        yield Values.of(Value.SOME.marked(Marks.CLOCK));
      }
      case SUSPEND -> {
        walker.yields(site, Effect.Yield.Cause.EVENT);
        yield walker.threads.takeResumption();
      }
      case RUNNING -> Values.of(Threads.SUSPENDED);
      case CREATE_THREAD, WRAP_THREAD -> Values.of(wrapped(first, Atom.Closure.Wrapping.THREAD));
      case REQUIRE -> require();
      case SET_METATABLE -> setMetatable(first, arguments.get(1));
      case ERROR -> {
        walker.threads.raise(first.or(Value.SOME));
        yield Values.NONE;
      }
      case ASSERT ->
          walker.heap.canIndex(first)
              ? arguments.drop(1).after(first.canBeTruthy() ? first.truthy() : Value.SOME)
              : Values.NONE;
      case SAME -> Values.of(first);
      case PAIRS ->
          Values.of(first.has(Atom.Closure.class) ? Value.SOME.marked(first.marks()) : first);
      case NEXT -> next(first);
      case INSERT -> insert(first, arguments);
      case FIND -> Values.of(find(first, arguments.get(1)));
      case RAW_SET -> {
        walker.heap.write(first, arguments.get(1), arguments.get(2), site);
        yield Values.of(first);
      }
      case REMOVE -> {
        walker.heap.noteFilled(first, false);
        yield Values.of(walker.heap.read(first, Value.SOME));
      }
      case RAW_GET -> Values.of(walker.heap.read(first, arguments.get(1)));
      case CLONE -> walker.heap.canIndex(first) ? Values.of(walker.heap.copy(first)) : Values.NONE;
      case PACK -> pack(arguments);
      case UNPACK -> unpack(first, arguments.get(1));
      case SELECT ->
          first.number() >= 1
              ? arguments.drop((int) first.number())
              : Values.unknown(arguments.marks());
      case CALL_BACK ->
          name.startsWith("table.foreach") && site.node() instanceof Expr.Call
              ? forEach(first, arguments.get(1))
              : callBack(arguments);
      case TO_TEXT -> Values.of(Operators.concat(List.of(first)));
      case TO_NUMBER -> Values.of(toNumber(first));
      case FORMAT -> Values.of(format(arguments));
      case JOIN_TEXT -> Values.of(joinText(first, arguments.get(1)));
      case TYPE ->
          Values.of(Operators.typeOf(first, name.equals("typeof") ? "Instance" : "userdata"));
      case NEW_INSTANCE -> newInstance(arguments);
      case CLOCK -> Values.of(Value.SOME.marked(Marks.CLOCK));
      case RANDOM -> Values.of(Value.SOME.marked(Marks.RANDOM | walker.context.loopMarks()));
      case LOG -> Values.NONE;
      case PURE -> name.equals("table.clear") ? clear(first) : Values.of(pure(name, arguments));
    };
  }

  private Values xpcall(Values arguments) {
    Values results =
        walker.threads.protect(
            site, () -> walker.invoker.invoke(site, arguments.first(), arguments.drop(2)));
    return walker.branch(
        results.first(),
        () -> results,
        () ->
            Values.of(
                Value.FALSE,
                walker
                    .threads
                    .protect(
                        site,
                        () -> walker.invoker.invoke(site, arguments.get(1), Values.of(Value.SOME)))
                    .get(1)));
  }

  private Values spawn(Value callee, Values arguments, @Nullable Value delay) {
    walker.threads.spawn(site, callee, arguments, delay);
    return Values.of(Value.SOME, Value.UNKNOWN);
  }

  static Value wrapped(Value functions, Atom.Closure.Wrapping wrapping) {
    Value wrapped = Value.NONE;
    for (Atom atom : functions.atoms()) {
      wrapped =
          wrapped.or(
              Value.of(atom instanceof Atom.Closure closure ? closure.wrappedIn(wrapping) : atom));
    }
    return wrapped;
  }

  private Values require() {
    if (walker.transform != null && walker.plan.skims() && yieldsOnFirstUse()) {
      walker.yields(site, Effect.Yield.Cause.ENGINE);
    }
    boolean isProtected =
        walker.context.kind() == Context.Kind.PCALL && walker.context.site().equals(site);
    Value module =
        walker.world.valueOf(
            walker.world.flow.results(site.unit(), (Expr) site.node(), isProtected ? 1 : 0));
    return Values.of(module.isNone() ? Value.SOME : module);
  }

  /** Whether a module that nothing else requires waits at its top level. */
  private boolean yieldsOnFirstUse() {
    Flow flow = walker.world.flow;
    List<Script> modules =
        site.node() instanceof Expr.Call call ? flow.requiredBy(site.unit(), call) : List.of();
    Unit module =
        modules.size() == 1 && flow.requirers(modules.get(0)).size() == 1
            ? flow.program().unit(modules.get(0))
            : null;
    if (module == null) {
      return false;
    }
    Plan isolated =
        new Plan() {
          @Override
          public boolean isolatesScripts() {
            return true;
          }
        };
    Entry start = walker.world.entry(Trigger.START, flow.function(module, module.outline().main()));
    for (Effect effect : new Walker(walker.world, isolated).run(start)) {
      boolean yields =
          effect instanceof Effect.Request
              || (effect instanceof Effect.Yield wait && wait.cause() != Effect.Yield.Cause.CHILD);
      if (yields && effect.context().thread().kind() == Context.Kind.ENTRY) {
        return true;
      }
    }
    return false;
  }

  private Values setMetatable(Value tables, Value metatable) {
    for (Atom atom : tables.atoms()) {
      if (atom instanceof Obj table && walker.isAlive) {
        walker.memory.set(table, Obj.METATABLE, metatable);
      }
    }
    return Values.of(tables);
  }

  private Values next(Value table) {
    if (walker.heap.staysEmpty(table)) {
      return Values.of(Value.NIL);
    }
    Item item = Entries.merged(Entries.of(walker, table));
    return Values.of(
        item.key()
            .or(walker.heap.isFilled(table) ? Value.SOME : Value.UNKNOWN)
            .marked(table.marks()),
        item.value().or(Value.NIL).marked(table.marks()));
  }

  private Values pack(Values arguments) {
    Obj packed = walker.memory.adopt(Obj.madeAt(Obj.Kind.TABLE, site, ""));
    for (int i = 0; i < arguments.size(); i++) {
      walker.memory.set(packed, i + 1.0, arguments.get(i));
    }
    walker.memory.set(packed, "n", Value.of(arguments.size()));
    return Values.of(Value.of(packed));
  }

  private Values unpack(Value table, Value from) {
    Value[] values = new Value[4];
    double first = from.is(Atom.Basic.NIL) ? 1 : from.number();
    for (int i = 0; i < values.length; i++) {
      values[i] = walker.heap.read(table, Double.isNaN(first) ? Value.SOME : Value.of(first + i));
    }
    return Values.of(values);
  }

  /** Forgets the player's entry; the others are not told apart. */
  private Values clear(Value tables) {
    walker.heap.noteFilled(tables, false);
    if (tables.single() instanceof Obj table && !walker.plan.skims()) {
      walker.heap.put(table, Patterns.USER_ID, Value.NIL, site, true);
    }
    return Values.NONE;
  }

  private Values forEach(Value table, Value callback) {
    Item item = Entries.merged(Entries.of(walker, table));
    if (item.key().isNone() && !walker.plan.skims()) {
      return Values.NONE;
    }
    Context outer = walker.context;
    walker.context = outer.inside(Context.Kind.EACH, site, null);
    walker.invoker.invoke(
        site,
        callback,
        (item.key().isNone() ? Values.all(Value.SOME) : Values.of(item.key(), item.value()))
            .marked(walker.context.loopMark() | table.marks()));
    walker.context = outer;
    return Values.NONE;
  }

  private Values callBack(Values arguments) {
    Value callback = arguments.get(Math.max(0, arguments.size() - 1));
    if (callback.has(Atom.Closure.class)) {
      walker.invoker.invoke(site, callback, Values.unknown(arguments.first().marks()));
    }
    return Values.of(Value.SOME.marked(arguments.marks()));
  }

  private static Value toNumber(Value value) {
    boolean isKept =
        value.single() instanceof Atom.Num
            || value.pattern().equals(Patterns.USER_ID)
            || !value.canBeTruthy();
    return isKept ? value : Value.UNKNOWN.marked(value.marks());
  }

  /** Takes every directive to print its argument plainly. */
  static Value format(Values arguments) {
    String template = arguments.first().pattern();
    List<Value> parts = new ArrayList<>();
    int next = 1;
    int from = 0;
    for (int at = template.indexOf('%');
        at >= 0 && at + 1 < template.length();
        at = template.indexOf('%', from)) {
      parts.add(Value.of(template.substring(from, at)));
      from = at + 1;
      while (from < template.length() - 1
          && "-+ #.0123456789".indexOf(template.charAt(from)) >= 0) {
        from++;
      }
      parts.add(template.charAt(from++) == '%' ? Value.of("%") : arguments.get(next++));
    }
    parts.add(Value.of(template.substring(from)));
    return Operators.concat(parts).marked(arguments.marks() & ~Marks.LOOPS);
  }

  private Value joinText(Value tables, Value separator) {
    Value unknown = Value.SOME.marked(walker.memory.deepMarks(tables));
    if (!(tables.single() instanceof Obj table)
        || !walker.memory.owns(table)
        || walker.memory.keys(table).contains(Obj.REST)) {
      return unknown;
    }
    List<Value> parts = new ArrayList<>();
    for (double i = 1; !walker.memory.get(table, i).has(Atom.Basic.UNTOUCHED); i++) {
      parts.add(parts.isEmpty() || separator.is(Atom.Basic.NIL) ? Value.of("") : separator);
      parts.add(walker.memory.get(table, i));
    }
    return parts.isEmpty() ? unknown : Operators.concat(parts);
  }

  private Values newInstance(Values arguments) {
    Value instance = walker.instances.create(arguments.first().pattern(), site);
    if (arguments.get(1).canBeTruthy()) {
      walker.heap.write(instance, Value.of("Parent"), arguments.get(1), site);
    }
    return Values.of(instance);
  }

  private Value pure(String name, Values arguments) {
    long marks = 0;
    for (int i = 0; i < arguments.size(); i++) {
      marks |= walker.memory.deepMarks(arguments.get(i));
    }
    if (name.equals("string.rep")
        && arguments.first().single() instanceof Atom.Text text
        && arguments.get(1).number() >= 0
        && text.pattern().length() * arguments.get(1).number() <= MAX_REPEATED) {
      return Value.of(text.pattern().repeat((int) arguments.get(1).number())).marked(marks);
    }
    double a = arguments.first().number();
    double b = arguments.size() == 2 ? arguments.get(1).number() : Double.NaN;
    double folded =
        switch (name) {
          case "math.min" -> Math.min(a, b);
          case "math.max" -> Math.max(a, b);
          case "math.floor" -> Math.floor(a);
          case "math.ceil" -> Math.ceil(a);
          default -> Double.NaN;
        };
    if (name.equals("math.min") && Double.isNaN(a) != Double.isNaN(b)) {
      return Value.of(Double.isNaN(a) ? b : a)
          .or(Value.SOME)
          .marked(Operators.combined(marks) | Marks.CAPPED);
    }
    Value result =
        Double.isNaN(folded)
            ? (name.startsWith("math.") ? Value.SOME : Value.UNKNOWN)
            : Value.of(folded);
    return result.marked(Operators.combined(marks));
  }

  private Values insert(Value list, Values arguments) {
    Value item = arguments.get(Math.max(0, arguments.size() - 1));
    boolean isAtPlayer = arguments.size() == 3 && Patterns.namesPlayer(arguments.get(1).pattern());
    walker.heap.write(
        list.unmarked(Marks.STORED), isAtPlayer ? arguments.get(1) : Value.SOME, item, site);
    if (Patterns.namesPlayer(item.pattern())) {
      walker.heap.write(list, Value.of(Location.LISTS_PLAYER), Value.TRUE, site);
    }
    return Values.NONE;
  }

  private Value find(Value list, Value item) {
    Value found =
        Patterns.namesPlayer(item.pattern())
            ? walker.heap.read(list, Value.of(Location.LISTS_PLAYER))
            : Value.UNKNOWN;
    return (found.canBeTruthy() ? Value.SOME : Value.NONE)
        .or(found.canBeFalsy() ? Value.NIL : Value.NONE)
        .marked(found.marks());
  }
}
