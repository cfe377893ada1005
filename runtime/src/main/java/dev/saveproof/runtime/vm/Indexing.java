package dev.saveproof.runtime.vm;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reading and writing {@code target[key]}, with metamethods. */
final class Indexing {
  /** What {@link #inherited} returns when only a call could tell. */
  static final Object UNKNOWN = new Object();

  private static final int LONGEST_CHAIN = 100;

  private Indexing() {}

  /** A field of a table, or of the tables that its {@code __index} chain names. */
  static @Nullable Object inherited(Table table, Object name, int hash) {
    // Small enough to inline, and enough for most globals and methods.
    Table holder = table;
    if (!table.mayHold(hash)
        && table.metatable != null
        && table.metatable.indexHandler() instanceof Table parent) {
      holder = parent;
    }
    Object value = holder.getAtHome(name, hash);
    return value != null ? value : searchChain(table, name, hash);
  }

  private static @Nullable Object searchChain(Table start, Object name, int hash) {
    Table table = start;
    for (int link = 0; link < LONGEST_CHAIN; link++) {
      Object value = table.getString((String) name, hash);
      if (value != null || table.metatable == null) {
        return value;
      }
      Object handler = table.metatable.indexHandler();
      if (!(handler instanceof Table parent)) {
        return handler == null ? null : UNKNOWN;
      }
      table = parent;
    }
    return UNKNOWN;
  }

  static @Nullable Object get(Vm vm, @Nullable Object start, @Nullable Object key) {
    Object target = start;
    for (int link = 0; link < LONGEST_CHAIN; link++) {
      Object handler;
      if (target instanceof Table table) {
        Object value = table.get(key);
        handler = value != null || table.metatable == null ? null : table.metatable.indexHandler();
        if (handler == null) {
          return value;
        }
      } else if (target instanceof HostObject object) {
        return fromHost(vm, object.index(vm, key));
      } else if (target instanceof Vector vector) {
        return member(vm, vector, key);
      } else {
        Table metatable = vm.metatable(target);
        handler = metatable == null ? null : metatable.indexHandler();
        if (handler == null) {
          throw Errors.index(vm, target, key);
        }
      }
      if (handler instanceof LuauFunction) {
        return Calls.callMetamethod(vm, handler, target, key);
      }
      target = handler;
    }
    throw Errors.runtime("'__index' chain too long; possible loop");
  }

  /** Takes in a value from a host object, which may have just made it. */
  static @Nullable Object fromHost(Vm vm, @Nullable Object value) {
    vm.meter.count(Sizes.ifNew(value));
    return Values.normalize(value);
  }

  private static @Nullable Object member(Vm vm, Vector vector, @Nullable Object key) {
    if (key instanceof String name && name.length() == 1) {
      int axis = (name.charAt(0) | ' ') - 'x';
      if (axis >= 0 && axis < 3) {
        return (double) (axis == 0 ? vector.x() : axis == 1 ? vector.y() : vector.z());
      }
    }
    if (vm.vectorMembers == null) {
      throw Errors.index(vm, vector, key);
    }
    return fromHost(vm, vm.vectorMembers.index(vm, vector, key));
  }

  /** The function for {@code target:name()}. */
  static Object method(Vm vm, @Nullable Object target, String name, int hash) {
    Object method = UNKNOWN;
    if (target instanceof HostObject object) {
      method = Values.normalize(object.method(vm, name));
    } else if (target instanceof Userdata) {
      method = Objects.requireNonNullElse(Operators.metamethod(vm, target, "__namecall"), UNKNOWN);
    } else if (target instanceof String
        && vm.stringMetatable != null
        && vm.stringMetatable.indexHandler() instanceof Table library) {
      method = inherited(library, name, hash);
    }
    if (method == UNKNOWN) {
      method = get(vm, target, name);
    }
    if (method == null) {
      throw Errors.runtime(
          "attempt to call missing method '" + name + "' of " + vm.typeName(target));
    }
    return method;
  }

  static void setField(
      Vm vm, @Nullable Object target, String name, int hash, @Nullable Object value) {
    if (target instanceof Table table && Operators.metamethod(vm, table, "__newindex") == null) {
      table.checkWritable();
      table.storeString(name, hash, value);
    } else {
      set(vm, target, name, value);
    }
  }

  static void set(Vm vm, @Nullable Object start, @Nullable Object key, @Nullable Object value) {
    Object target = start;
    for (int link = 0; link < LONGEST_CHAIN; link++) {
      if (target instanceof HostObject object) {
        object.setIndex(vm, key, value);
        return;
      }
      Object handler = Operators.metamethod(vm, target, "__newindex");
      if (target instanceof Table table && (handler == null || table.get(key) != null)) {
        table.checkWritable();
        table.store(key, value);
        return;
      }
      if (handler == null) {
        throw Errors.index(vm, target, key);
      }
      if (handler instanceof LuauFunction) {
        Calls.callMetamethod(vm, handler, target, key, value);
        return;
      }
      target = handler;
    }
    throw Errors.runtime("'__newindex' chain too long; possible loop");
  }
}
