package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Continuation;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Numbers;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Userdata;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.compiler.Intrinsic;
import org.jspecify.annotations.Nullable;

/** The global functions. */
final class BaseLibrary {
  private static final HostFunction NEXT = new HostFunction("", BaseLibrary::next, Intrinsic.NEXT);
  private static final HostFunction NEXT_ELEMENT =
      new HostFunction("", BaseLibrary::nextElement, Intrinsic.NEXT_ELEMENT);
  private static final Continuation PCALL = new Protection(null);

  private BaseLibrary() {}

  static Library create() {
    return new Library()
        .constant("_VERSION", "Luau")
        .function("assert", BaseLibrary::assertion)
        .function("error", BaseLibrary::error)
        .function("gcinfo", args -> args.vm().estimatedBytes() / 1024)
        .function("getfenv", BaseLibrary::getEnvironment)
        .function("setfenv", BaseLibrary::setEnvironment)
        .function("getmetatable", BaseLibrary::getMetatable)
        .function("setmetatable", BaseLibrary::setMetatable)
        .function("next", Intrinsic.NEXT, BaseLibrary::next)
        .function("pairs", args -> Values.of(NEXT, args.table(0), null))
        .function("ipairs", args -> Values.of(NEXT_ELEMENT, args.table(0), 0.0))
        .function("newproxy", BaseLibrary::newProxy)
        .function("pcall", args -> args.callThen(args.any(0), args.from(1), PCALL))
        .function(
            "xpcall",
            args -> args.callThen(args.get(0), args.from(2), new Protection(args.function(1))))
        .function("print", BaseLibrary::print)
        .function("rawequal", BaseLibrary::rawEqual)
        .function("rawget", args -> args.table(0).get(args.any(1)))
        .function("rawset", BaseLibrary::rawSet)
        .function("rawlen", BaseLibrary::rawLength)
        .function("select", BaseLibrary::select)
        .function("tonumber", BaseLibrary::toNumber)
        .function("tostring", args -> args.vm().describe(args.any(0)))
        .function("type", Intrinsic.TYPE, args -> Values.type(args.any(0)))
        .function("typeof", Intrinsic.TYPEOF, args -> args.vm().typeName(args.any(0)));
  }

  /** The rest of {@code pcall} and {@code xpcall}. */
  private record Protection(@Nullable Object errorHandler) implements Continuation {
    @Override
    public Object returned(@Nullable Object[] values) {
      return Library.prepend(true, values);
    }

    @Override
    public Object failed(LuauError error) {
      return Values.of(false, error.value());
    }
  }

  private static @Nullable Object assertion(Args args) {
    if (!Values.isTruthy(args.any(0))) {
      throw raise(args, args.string(1, "assertion failed!").split("\0", 2)[0], 1);
    }
    return args.count() == 1 ? args.get(0) : args.from(0);
  }

  @SuppressWarnings("DoNotCallSuggester")
  private static Object error(Args args) {
    throw raise(args, args.get(0), args.integer(1, 1));
  }

  /** An error whose message, if it is text, starts with the position of a level of the stack. */
  static LuauError raise(Args args, @Nullable Object value, int level) {
    String message = Values.toStringOrNull(value);
    if (message == null || level <= 0) {
      return LuauError.of(value);
    }
    Coroutine co = args.coroutine();
    args.vm().allocate(message.length());
    return LuauError.of(
        Location.prefix(level < co.depth() ? co.frame(level).location() : null) + message);
  }

  private static LuauFunction functionAt(Args args, boolean optional) {
    if (args.get(0) instanceof LuauFunction function) {
      return function;
    }
    int level = optional ? args.integer(0, 1) : args.integer(0);
    Library.check(args, level >= 0, 0, "level must be non-negative");
    Library.check(args, level < args.coroutine().depth(), 0, "invalid level");
    return args.coroutine().frame(level).function();
  }

  private static Object getEnvironment(Args args) {
    return functionAt(args, true) instanceof Closure closure
        ? closure.environment()
        : args.coroutine().environment();
  }

  private static Object setEnvironment(Args args) {
    Table environment = args.table(1);
    if (functionAt(args, false) instanceof Closure closure) {
      closure.setEnvironment(environment);
      return closure;
    }
    if (!Values.rawEquals(Values.toNumber(args.get(0)), 0.0)) {
      throw new LuauError("'setfenv' cannot change environment of given object");
    }
    args.coroutine().setEnvironment(environment);
    return Values.NONE;
  }

  private static @Nullable Object getMetatable(Args args) {
    if (args.any(0) instanceof HostObject object) {
      return object.visibleMetatable();
    }
    Table metatable = args.vm().metatable(args.get(0));
    Object disguise = metatable == null ? null : metatable.get("__metatable");
    return disguise != null ? disguise : metatable;
  }

  static boolean hasProtectedMetatable(Table table) {
    Table metatable = table.metatable();
    return metatable != null && metatable.get("__metatable") != null;
  }

  private static Object setMetatable(Args args) {
    Table table = args.table(0);
    boolean clears = args.count() > 1 && args.isNil(1);
    Table metatable = clears ? null : args.object(1, Table.class, "nil or table");
    if (hasProtectedMetatable(table)) {
      throw new LuauError("cannot change a protected metatable");
    }
    table.setMetatable(metatable);
    return table;
  }

  private static @Nullable Object next(Args args) {
    Table table = args.table(0);
    int cursor = table.next(table.cursorOf(args.get(1)));
    return cursor == 0 ? null : Values.of(table.keyAt(cursor), table.valueAt(cursor));
  }

  private static Object nextElement(Args args) {
    int index = args.integer(1) + 1;
    Object value = args.table(0).get(index);
    return value == null ? Values.NONE : Values.of(index, value);
  }

  private static Object newProxy(Args args) {
    boolean hasMetatable = !args.isNil(0) && args.object(0, Boolean.class, "nil or boolean");
    return new Userdata(hasMetatable ? args.vm().newTable() : null);
  }

  private static Object print(Args args) {
    Text line = new Text(args.vm());
    for (int i = 0; i < args.count(); i++) {
      line.add(i == 0 ? "" : "\t").add(args.vm().describe(args.get(i)));
    }
    args.vm().host().print(line.toString());
    return Values.NONE;
  }

  private static Object rawEqual(Args args) {
    return args.any(0) instanceof String text
        ? args.vm().equal(text, args.any(1))
        : Values.rawEquals(args.get(0), args.any(1));
  }

  private static Object rawSet(Args args) {
    Table table = args.table(0);
    table.set(args.any(1), args.any(2));
    return table;
  }

  private static Object rawLength(Args args) {
    if (args.get(0) instanceof Table table) {
      return table.length();
    }
    Library.check(args, args.get(0) instanceof String, 0, "table or string expected");
    return args.string(0).length();
  }

  private static Object select(Args args) {
    if (args.get(0) instanceof String text && text.startsWith("#")) {
      return args.count() - 1;
    }
    int index = args.integer(0);
    int first = index < 0 ? args.count() + index : Math.min(index, args.count());
    Library.check(args, first >= 1, 0, "index out of range");
    return args.from(first);
  }

  private static @Nullable Object toNumber(Args args) {
    int radix = args.integer(1, 10);
    if (radix == 10) {
      return args.vm().toNumber(args.any(0));
    }
    String text = args.string(0);
    Library.check(args, radix >= 2 && radix <= 36, 1, "base out of range");
    args.vm().charge(text.length() >> 2);
    return Numbers.parseUnsigned(text, radix);
  }
}
