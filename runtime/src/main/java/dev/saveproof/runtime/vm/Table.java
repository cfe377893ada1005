package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.StringHash;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A Luau table. These methods ignore metatables; {@link Vm#index} and {@link Vm#setIndex} obey
 * them. Create one with {@link Vm#newTable}.
 *
 * <p>Scripts can observe where Luau puts a key, through iteration order and the length of a table
 * with holes. So this is the same structure, growing at the same moments: an array for the keys
 * from 1, and a scatter table whose collision chains run through its own free nodes.
 */
public final class Table {
  private static final int MAX_BITS = 26;
  private static final @Nullable Object[] NO_NODES = new Object[2];
  private static final int[] NO_LINKS = {-1, 0};

  private static final int INDEX_HASH = StringHash.of("__index");

  private final Vm vm;

  @Nullable Object[] array = Values.NONE;

  /** A node is an even index: its key is there and its value follows. Nil values keep their key. */
  @Nullable Object[] nodes = NO_NODES;

  /** For each node, the next one in its chain or -1, then its key's hash. */
  private int[] links = NO_LINKS;

  /** Whether the links are also a template's, and must be copied before they change. */
  private boolean linksShared;

  /** A bit for the hash of each key ever inserted, so that most misses need no search. */
  private long keyFilter;

  /** No node at or above this one is unused. */
  private int freeLimit;

  /** The last length found inside the array, or 0. */
  private int lengthHint;

  @Nullable Table metatable;
  boolean frozen;

  /** The node of {@code __index} when last seen, or -1. */
  private int indexNode = -1;

  int address;
  int mark;

  Table(Vm vm, int arraySize, int nodeCount) {
    this.vm = vm;
    vm.meter.allocate(Sizes.TABLE + Sizes.ELEMENT * arraySize);
    if (arraySize > 0) {
      array = new Object[arraySize];
    }
    if (nodeCount > 0) {
      allocateNodes(nodeCount);
    }
  }

  /** A table with the same nodes as one that has no array. */
  Table(Vm vm, Table template) {
    this.vm = vm;
    vm.meter.allocate(Sizes.TABLE + Sizes.NODE * template.nodeCapacity());
    nodes = template.nodes.clone();
    links = template.links;
    linksShared = true;
    freeLimit = template.freeLimit;
    keyFilter = template.keyFilter;
  }

  public @Nullable Table metatable() {
    return metatable;
  }

  public void setMetatable(@Nullable Table metatable) {
    checkWritable();
    this.metatable = metatable;
  }

  public boolean isFrozen() {
    return frozen;
  }

  public Table freeze() {
    frozen = true;
    return this;
  }

  /** Raises Luau's error if the table is frozen. */
  public void checkWritable() {
    if (frozen) {
      throw Errors.runtime("attempt to modify a readonly table");
    }
  }

  public @Nullable Object get(int key) {
    if (key > 0 && key <= array.length) {
      return array[key - 1];
    }
    return nodes == NO_NODES ? null : valueOf(findNumber(key));
  }

  public @Nullable Object get(@Nullable Object key) {
    if (key instanceof String name) {
      return nodes == NO_NODES ? null : getString(name, hashString(name));
    }
    if (key instanceof Number number) {
      return getNumber(number.doubleValue());
    }
    return key == null || nodes == NO_NODES ? null : valueOf(findOther(key));
  }

  @Nullable Object getNumber(double key) {
    int index = (int) key;
    return index == key ? get(index) : valueOf(findNumber(key));
  }

  @Nullable Object getString(String key, int hash) {
    return mayHold(hash) ? valueOf(findString(key, hash)) : null;
  }

  boolean mayHold(int hash) {
    return (keyFilter >>> hash & 1) != 0;
  }

  /** The value of an interned key if it is in its first-choice node, otherwise nil. */
  @Nullable Object getAtHome(Object key, int hash) {
    int node = home(hash);
    return nodes[node] == key ? nodes[node + 1] : null;
  }

  /** Overwrites a field if that is all that an assignment would do. */
  boolean replace(Object key, int hash, @Nullable Object value) {
    int node = findString((String) key, hash);
    if (node < 0 || frozen || nodes[node + 1] == null) {
      return false;
    }
    nodes[node + 1] = value;
    return true;
  }

  /** The value of {@code __index}, for a table that serves as a metatable. */
  @Nullable Object indexHandler() {
    int node = indexNode;
    if (node < 0 && mayHold(INDEX_HASH)) {
      node = findString("__index", INDEX_HASH);
      indexNode = node;
    }
    return valueOf(node);
  }

  private @Nullable Object valueOf(int node) {
    return node < 0 ? null : nodes[node + 1];
  }

  /** The node of a string key, or -1. */
  @SuppressWarnings("ReferenceEquality") // Constants are interned, so this nearly always decides.
  int findString(String key, int hash) {
    int node = home(hash);
    return nodes[node] == key ? node : findStringInChain(key, hash, node);
  }

  private int findStringInChain(String key, int hash, int first) {
    int[] links = this.links;
    int node = first;
    for (int probes = 1; ; probes++) {
      if (links[node + 1] == hash && key.equals(nodes[node])) {
        return node;
      }
      node = links[node];
      if (node < 0) {
        return node;
      }
      chargeLongChain(probes);
    }
  }

  private int findNumber(double key) {
    int probes = 0;
    for (int node = home(KeyHash.ofNumber(key)); node >= 0; node = links[node]) {
      if (nodes[node] instanceof Double number && number == key) {
        return node;
      }
      chargeLongChain(++probes);
    }
    return -1;
  }

  private int findOther(Object key) {
    int probes = 0;
    for (int node = home(KeyHash.ofOther(vm, key)); node >= 0; node = links[node]) {
      if (Values.rawEquals(key, nodes[node])) {
        return node;
      }
      chargeLongChain(++probes);
    }
    return -1;
  }

  private void chargeLongChain(int probes) {
    if (probes > 16) {
      vm.meter.owe(1);
    }
  }

  private int find(Object key) {
    if (key instanceof String name) {
      return findString(name, hashString(name));
    }
    return key instanceof Double number ? findNumber(number) : findOther(key);
  }

  private int hashString(String key) {
    vm.meter.owe(key.length() >> 5);
    return StringHash.of(key);
  }

  private int home(int hash) {
    return (hash << 1) & (nodes.length - 1);
  }

  public void set(int key, @Nullable Object value) {
    checkWritable();
    if (key > 0 && key <= array.length) {
      array[key - 1] = Values.normalize(value);
    } else {
      store((double) key, Values.normalize(value));
    }
  }

  /** Raises Luau's errors for a frozen table and for a nil or NaN key. */
  public void set(@Nullable Object key, @Nullable Object value) {
    checkWritable();
    store(Values.normalize(key), Values.normalize(value));
  }

  /** Sets a field to a host function of the same name. */
  public void define(String name, HostFunction.Body body) {
    set(name, new HostFunction(name, body));
  }

  void store(@Nullable Object key, @Nullable Object value) {
    if (key instanceof String name) {
      storeString(name, hashString(name), value);
      return;
    }
    if (key == null) {
      throw Errors.runtime("table index is nil");
    }
    if (storeInArray(key, value)) {
      return;
    }
    int node = find(key);
    if (node >= 0) {
      nodes[node + 1] = value;
    } else if (key instanceof Double number) {
      if (number.isNaN()) {
        throw Errors.runtime("table index is NaN");
      }
      insert(key, KeyHash.ofNumber(number), value);
    } else if (Values.rawEquals(key, key)) {
      insert(key, KeyHash.ofOther(vm, key), value);
    } else {
      throw Errors.runtime("table index contains NaN");
    }
  }

  void storeString(String key, int hash, @Nullable Object value) {
    int node = findString(key, hash);
    if (node >= 0) {
      nodes[node + 1] = value;
    } else {
      insert(key, hash, value);
    }
  }

  private boolean storeInArray(Object key, @Nullable Object value) {
    int index = arrayIndex(key);
    if (index > 0 && index <= array.length) {
      array[index - 1] = value;
      return true;
    }
    return false;
  }

  /** The key as a positive int, or 0. */
  private static int arrayIndex(@Nullable Object key) {
    return key instanceof Double number && number > 0 && number.intValue() == number
        ? number.intValue()
        : 0;
  }

  private void insert(Object key, int hash, @Nullable Object value) {
    // The key just past the array never lives in a node, so that the length is found in the array.
    int node = arrayIndex(key) == array.length + 1 ? -1 : claimNode(hash);
    if (node < 0) {
      rehash(key);
      reinsert(key, hash, value);
      return;
    }
    nodes[node] = key;
    nodes[node + 1] = value;
    links[node + 1] = hash;
    keyFilter |= 1L << hash;
    indexNode = -1;
  }

  private void reinsert(Object key, int hash, @Nullable Object value) {
    if (!storeInArray(key, value)) {
      insert(key, hash, value);
    }
  }

  /** Links a node for a new key into its chain, or returns -1 if none is free. */
  private int claimNode(int hash) {
    ownLinks();
    int home = home(hash);
    if (nodes[home + 1] == null && nodes != NO_NODES) {
      return home;
    }
    int free;
    do {
      if (freeLimit == 0) {
        return -1;
      }
      freeLimit -= 2;
      free = freeLimit;
    } while (nodes[free] != null);

    int previous = home(links[home + 1]);
    if (previous == home) {
      links[free] = links[home];
      links[home] = free;
      return free;
    }
    // The occupant belongs to another chain, so it makes way.
    while (links[previous] != home) {
      previous = links[previous];
    }
    links[previous] = free;
    nodes[free] = nodes[home];
    nodes[free + 1] = nodes[home + 1];
    links[free] = links[home];
    links[free + 1] = links[home + 1];
    links[home] = -1;
    return home;
  }

  /** Sizes both parts for the live keys and one more: the array as large as stays half full. */
  private void rehash(Object newKey) {
    int newIndex = arrayIndex(newKey);
    int total = 1;
    boolean hasIndices = newIndex > 0 || array.length > 0;
    for (int node = 0; node < nodes.length; node += 2) {
      if (nodes[node + 1] != null) {
        total++;
        hasIndices |= nodes[node] instanceof Double;
      }
    }
    if (!hasIndices) {
      resize(0, total);
      return;
    }

    int[] indicesByBits =
        new int[Integer.SIZE - Integer.numberOfLeadingZeros(array.length + total) + 2];
    for (int index = 1; index <= array.length; index++) {
      if (array[index - 1] != null) {
        total++;
        tally(indicesByBits, index);
      }
    }
    for (int node = 0; node < nodes.length; node += 2) {
      if (nodes[node + 1] != null) {
        tally(indicesByBits, arrayIndex(nodes[node]));
      }
    }
    tally(indicesByBits, newIndex);

    int size = 0;
    int inArray = 0;
    for (int bits = 0, seen = 0; bits < indicesByBits.length; bits++) {
      seen += indicesByBits[bits];
      if (indicesByBits[bits] > 0 && seen > (1 << bits) / 2) {
        size = 1 << bits;
        inArray = seen;
      }
    }
    int extra = endOfRun(size, newIndex) - size;
    resize(extra == 0 ? size : endOfRun(size + 2 * extra, newIndex), total - inArray - extra);
  }

  private static void tally(int[] indicesByBits, int index) {
    int bits = ceilLog2(index);
    if (index > 0 && bits < indicesByBits.length) {
      indicesByBits[bits]++;
    }
  }

  private static int ceilLog2(int value) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(value - 1);
  }

  /** The first size from this one whose next key is absent. */
  private int endOfRun(int size, int newIndex) {
    int end = size;
    while (end + 1 == newIndex || get(end + 1) != null) {
      end++;
    }
    return end;
  }

  /** Makes room in the array for the keys up to {@code size}. */
  public void reserve(int size) {
    if (size > array.length) {
      resize(endOfRun(size, 0), nodeCapacity());
    }
  }

  private void resize(int arraySize, int nodeCount) {
    if (arraySize > 1 << MAX_BITS || nodeCount > 1 << MAX_BITS) {
      throw Errors.runtime("table overflow");
    }
    @Nullable Object[] oldArray = array;
    @Nullable Object[] oldNodes = nodes;
    int[] oldLinks = links;
    vm.meter.owe((oldArray.length >> 3) + (oldNodes.length >> 2));
    vm.meter.allocate(Sizes.ELEMENT * Math.max(0, arraySize - oldArray.length));
    allocateNodes(nodeCount);
    if (arraySize != oldArray.length) {
      array = Arrays.copyOf(oldArray, arraySize);
    }
    for (int index = arraySize; index < oldArray.length; index++) {
      if (oldArray[index] != null) {
        insert(index + 1.0, KeyHash.ofNumber(index + 1), oldArray[index]);
      }
    }
    for (int node = oldNodes.length - 2; node >= 0; node -= 2) {
      if (oldNodes[node + 1] != null) {
        reinsert(Objects.requireNonNull(oldNodes[node]), oldLinks[node + 1], oldNodes[node + 1]);
      }
    }
  }

  private void allocateNodes(int count) {
    linksShared = false;
    if (count == 0) {
      nodes = NO_NODES;
      links = NO_LINKS;
      freeLimit = 0;
      lengthHint = 0;
      indexNode = -1;
      return;
    }
    int capacity = 1 << ceilLog2(count);
    vm.meter.allocate(Sizes.NODE * Math.max(0, capacity - nodeCapacity()));
    nodes = new Object[2 * capacity];
    links = new int[2 * capacity];
    unlinkAll();
  }

  private void ownLinks() {
    if (linksShared) {
      links = links.clone();
      linksShared = false;
    }
  }

  private void unlinkAll() {
    ownLinks();
    for (int node = 0; node < links.length; node += 2) {
      links[node] = -1;
    }
    freeLimit = nodes.length;
    lengthHint = 0;
    indexNode = -1;
  }

  /** Copies {@code count} elements to a table, which may be this one. */
  public void move(int from, int count, Table target, int to) {
    target.checkWritable();
    if (from > 0
        && to > 0
        && from - 1 <= array.length - count
        && to - 1 <= target.array.length - count) {
      vm.meter.charge(count >> 5);
      System.arraycopy(array, from - 1, target.array, to - 1, count);
      return;
    }
    boolean backwards = target == this && to > from && to - (long) from < count;
    for (int done = 0; done < count; done++) {
      int offset = backwards ? count - 1 - done : done;
      vm.meter.charge(1);
      target.set(to + offset, get(from + offset));
    }
  }

  /** How many keys from 1 the array part has room for. */
  public int arrayCapacity() {
    return array.length;
  }

  /** How many entries it has room for. */
  public int capacity() {
    return array.length + nodeCapacity();
  }

  int nodeCapacity() {
    return nodes == NO_NODES ? 0 : nodes.length / 2;
  }

  /** {@code #table}: an index with a value, or 0, whose successor has none. */
  public int length() {
    @Nullable Object[] array = this.array;
    int size = array.length;
    if (size == 0 || (array[size - 1] != null && nodes == NO_NODES)) {
      return size;
    }
    int hint = freeLimit == 0 ? lengthHint : 0;
    if (hint > 0 && hint < size) {
      if (array[hint - 1] != null && array[hint] == null) {
        return hint;
      }
      if (array[hint - 1] == null) {
        if (hint >= 2 && array[hint - 2] != null) {
          return rememberLength(hint - 1);
        }
      } else if (hint + 1 < size && array[hint + 1] == null) {
        return rememberLength(hint + 1);
      }
    }
    return array[size - 1] != null ? size : rememberLength(searchLength());
  }

  private int searchLength() {
    int low = 0;
    for (int rest = array.length; rest > 1; rest -= rest / 2) {
      if (array[low + rest / 2] != null) {
        low += rest / 2;
      }
    }
    return array[low] == null ? low : low + 1;
  }

  // Luau keeps the hint in the field that counts free nodes, so it has one only while none is free.
  private int rememberLength(int length) {
    if (freeLimit == 0) {
      lengthHint = length;
    }
    return length;
  }

  /**
   * The cursor of the entry after this one, or 0 at the end. Iterate with {@code for (int at =
   * table.next(0); at != 0; at = table.next(at))}, reading {@link #keyAt} and {@link #valueAt}.
   */
  public int next(int cursor) {
    int at = cursor;
    while (at < array.length && array[at] == null) {
      at++;
    }
    int end = array.length + nodes.length / 2;
    if (at >= array.length) {
      while (at < end && nodes[2 * (at - array.length) + 1] == null) {
        at++;
      }
    }
    vm.meter.owe((at - cursor) >> 4);
    return at < end ? at + 1 : 0;
  }

  public Object keyAt(int cursor) {
    return cursor <= array.length
        ? (Object) (double) cursor
        : Objects.requireNonNull(nodes[2 * (cursor - 1 - array.length)]);
  }

  public Object valueAt(int cursor) {
    return Objects.requireNonNull(
        cursor <= array.length ? array[cursor - 1] : nodes[2 * (cursor - 1 - array.length) + 1]);
  }

  /** The cursor of a key, or 0 for nil. Raises the error of {@code next} for an unknown key. */
  public int cursorOf(@Nullable Object key) {
    int index = arrayIndex(key);
    if (key == null || (index > 0 && index <= array.length)) {
      return index;
    }
    int node = find(key);
    if (node < 0) {
      throw Errors.runtime("invalid key to 'next'");
    }
    return array.length + node / 2 + 1;
  }

  /** Visits each key and value in iteration order. */
  public void forEach(BiConsumer<Object, Object> action) {
    for (int at = next(0); at != 0; at = next(at)) {
      action.accept(keyAt(at), valueAt(at));
    }
  }

  /** Removes every entry and keeps the capacity. */
  public void clear() {
    checkWritable();
    vm.meter.owe((array.length + nodes.length) >> 4);
    Arrays.fill(array, null);
    lengthHint = 0;
    if (nodes != NO_NODES) {
      Arrays.fill(nodes, null);
      unlinkAll();
    }
  }

  /** A shallow copy, with the same metatable and order, that is not frozen. */
  public Table copy() {
    Table copy = new Table(vm, 0, 0);
    vm.meter.allocate(Sizes.ELEMENT * array.length + Sizes.NODE * nodeCapacity());
    copy.metatable = metatable;
    copy.lengthHint = lengthHint;
    if (array.length > 0) {
      copy.array = array.clone();
    }
    if (nodes != NO_NODES) {
      copy.nodes = nodes.clone();
      copy.links = links.clone();
      copy.freeLimit = freeLimit;
      copy.keyFilter = keyFilter;
    }
    return copy;
  }
}
