package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import dev.saveproof.runtime.vm.compiler.Intrinsic;
import org.jspecify.annotations.Nullable;

/** {@code table}. As in Luau, these functions ignore metamethods except to compare. */
final class TableLibrary {
  private static final int MAX_SIZE = 1 << 26;

  private static final int DENSE_MOVE = 32;

  /** Room made for a sparse move decides the table's length, but must not use up the memory. */
  private static final int MAX_EMPTY_ROOM = 1 << 16;

  private TableLibrary() {}

  static Library create() {
    return new Library()
        .function("concat", TableLibrary::concat)
        .function("foreach", TableLibrary::forEach)
        .function("foreachi", TableLibrary::forEachElement)
        .function("getn", args -> args.table(0).length())
        .function("maxn", TableLibrary::highestIndex)
        .function("insert", Intrinsic.INSERT, TableLibrary::insert)
        .function("remove", TableLibrary::remove)
        .function("sort", Sorter::sort)
        .function("pack", TableLibrary::pack)
        .function("unpack", TableLibrary::unpack)
        .function("move", TableLibrary::move)
        .function("create", TableLibrary::createArray)
        .function("find", TableLibrary::find)
        .function("clear", TableLibrary::clear)
        .function("freeze", TableLibrary::freeze)
        .function("isfrozen", args -> args.table(0).isFrozen())
        .function("clone", args -> unprotected(args).copy());
  }

  private static Object concat(Args args) {
    String separator = args.string(1, "");
    Table table = args.table(0);
    int first = args.integer(2, 1);
    int last = args.integer(3, table.length());
    Text joined = new Text(args.vm());
    for (long index = first; index <= last; index++) {
      args.vm().charge(1);
      Object value = table.get((int) index);
      if (!(value instanceof String || value instanceof Double)) {
        String type = args.vm().typeName(value);
        throw new LuauError(
            "invalid value (" + type + ") at index " + index + " in table for 'concat'");
      }
      joined.add(args.vm().describe(value)).add(index < last ? separator : "");
    }
    return joined.toString();
  }

  private static Object forEach(Args args) {
    Table table = args.table(0);
    LuauFunction action = args.function(1);
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      Object result = Values.first(args.vm().call(action, table.keyAt(at), table.valueAt(at)));
      if (result != null) {
        return result;
      }
    }
    return Values.NONE;
  }

  private static Object forEachElement(Args args) {
    Table table = args.table(0);
    LuauFunction action = args.function(1);
    for (int index = 1, length = table.length(); index <= length; index++) {
      Object result = Values.first(args.vm().call(action, index, table.get(index)));
      if (result != null) {
        return result;
      }
    }
    return Values.NONE;
  }

  private static Object highestIndex(Args args) {
    Table table = args.table(0);
    double highest = 0;
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      args.vm().charge(1);
      if (table.keyAt(at) instanceof Double index) {
        highest = Math.max(highest, index);
      }
    }
    return highest;
  }

  private static Object insert(Args args) {
    Table table = args.table(0);
    int length = table.length();
    if (args.count() == 2) {
      table.set(length + 1, args.get(1));
    } else if (args.count() == 3) {
      int position = args.integer(1);
      if (position >= 1 && position <= length) {
        table.move(position, length - position + 1, table, position + 1);
      }
      table.set(position, args.get(2));
    } else {
      throw new LuauError("wrong number of arguments to 'insert'");
    }
    return Values.NONE;
  }

  private static @Nullable Object remove(Args args) {
    Table table = args.table(0);
    int length = table.length();
    int position = args.integer(1, length);
    if (position < 1 || position > length) {
      return Values.NONE;
    }
    Object removed = table.get(position);
    table.move(position + 1, length - position, table, position);
    table.set(length, null);
    return removed;
  }

  private static Object move(Args args) {
    Table source = args.table(0);
    int first = args.integer(1);
    long count = args.integer(2) - (long) first + 1;
    int to = args.integer(3);
    Table target = args.isNil(4) ? source : args.table(4);
    if (count > 0) {
      Library.check(args, count <= Integer.MAX_VALUE, 2, "too many elements to move");
      Library.check(args, to + count - 1 <= Integer.MAX_VALUE, 3, "destination wrap around");
      target.checkWritable();
      boolean isSparse =
          count > DENSE_MOVE && count / 2 > Math.max(source.capacity(), target.capacity());
      if (to > 0 && to - 1 <= target.arrayCapacity() && (!isSparse || count <= MAX_EMPTY_ROOM)) {
        target.reserve((int) (to - 1 + count));
      }
      if (isSparse) {
        moveSparse(args.vm(), source, first, (int) count, target, to);
      } else {
        source.move(first, (int) count, target, to);
      }
    }
    return target;
  }

  /** Moves a range far larger than either table by visiting only the keys that exist. */
  private static void moveSparse(Vm vm, Table source, int first, int count, Table target, int to) {
    vm.charge(source.capacity() + target.capacity());
    Table moved = vm.newTable();
    source.forEach(
        (key, value) -> {
          if (isInRange(key, first, count)) {
            moved.set(key, value);
          }
        });
    target.forEach(
        (key, value) -> {
          if (isInRange(key, to, count)) {
            target.set(key, null);
          }
        });
    moved.forEach((key, value) -> target.set((Double) key - first + to, value));
  }

  private static boolean isInRange(Object key, int first, int count) {
    return key instanceof Double index
        && index == Math.rint(index)
        && index >= first
        && index - first < count;
  }

  private static Object pack(Args args) {
    Table table = args.vm().newTable(args.count(), 1);
    for (int i = 0; i < args.count(); i++) {
      table.set(i + 1, args.get(i));
    }
    table.set("n", args.count());
    return table;
  }

  private static Object unpack(Args args) {
    Table table = args.table(0);
    int first = args.integer(1, 1);
    long count = args.integer(2, table.length()) - (long) first + 1;
    @Nullable Object[] values = Library.results(args, count, "too many results to unpack");
    for (int i = 0; i < values.length; i++) {
      values[i] = table.get(first + i);
    }
    return values;
  }

  private static Object createArray(Args args) {
    int size = args.integer(0);
    Library.check(args, size >= 0, 0, "size out of range");
    if (size > MAX_SIZE) {
      throw LuauError.of("table overflow");
    }
    Table table = args.vm().newTable(size, 0);
    Object value = args.get(1);
    for (int index = 1; value != null && index <= size; index++) {
      table.set(index, value);
    }
    return table;
  }

  private static @Nullable Object find(Args args) {
    Table table = args.table(0);
    Object wanted = args.any(1);
    int index = args.integer(2, 1);
    Library.check(args, index >= 1, 2, "index out of range");
    for (; table.get(index) != null; index++) {
      args.vm().charge(1);
      if (args.vm().equal(wanted, table.get(index))) {
        return index;
      }
    }
    return null;
  }

  private static Object clear(Args args) {
    args.table(0).clear();
    return Values.NONE;
  }

  private static Object freeze(Args args) {
    Library.check(args, !args.table(0).isFrozen(), 0, "table is already frozen");
    return unprotected(args).freeze();
  }

  private static Table unprotected(Args args) {
    Table table = args.table(0);
    Library.check(
        args, !BaseLibrary.hasProtectedMetatable(table), 0, "table has a protected metatable");
    return table;
  }
}
