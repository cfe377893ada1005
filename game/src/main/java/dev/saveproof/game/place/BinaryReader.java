package dev.saveproof.game.place;

import dev.saveproof.game.place.Chunks.Chunk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code .rbxl} and {@code .rbxm}, which hold each property as a column for a whole class.
 */
final class BinaryReader {
  private static final int STRING = 0x01;
  private static final int BOOL = 0x02;
  private static final int INT32 = 0x03;
  private static final int FLOAT32 = 0x04;
  private static final int FLOAT64 = 0x05;
  private static final int ENUM = 0x12;
  private static final int REFERENT = 0x13;
  private static final int INT64 = 0x1b;
  private static final int SHARED_STRING = 0x1c;
  private static final int HASH_BYTES = 16;

  private final Limits limits;
  private final Chunks chunks;
  private final Item root = new Item("Folder");
  private final Map<Long, Item[]> classes = new HashMap<>();
  private final Map<Long, Item> items = new HashMap<>();
  private @Nullable List<String> sharedStrings;

  BinaryReader(byte[] file, Limits limits) throws FormatException {
    this.limits = limits;
    this.chunks = new Chunks(file, limits);
  }

  /** Looks only at the names of the classes. */
  boolean holdsScripts() throws FormatException {
    for (Chunk chunk : chunks.all) {
      if (chunk.name().equals("INST")) {
        Cursor data = chunks.open(chunk);
        data.skip(4);
        if (Item.isScript(data.string())) {
          return true;
        }
      }
    }
    return false;
  }

  Item read() throws FormatException {
    for (Chunk chunk : chunks.all) {
      switch (chunk.name()) {
        case "INST" -> readClass(chunks.open(chunk));
        case "PROP" -> readProperty(chunks.open(chunk));
        case "PRNT" -> readParents(chunks.open(chunk));
        case "META", "SSTR", "SIGN", "END\0" -> {}
        // Passing over a garbled name could lose the scripts' text without a word.
        default -> throw FormatException.corrupt("it has a chunk of an unknown kind");
      }
    }
    if (root.finish(0) != items.size()) {
      throw FormatException.corrupt("some of its instances have no place in the tree");
    }
    return root;
  }

  private void readClass(Cursor data) throws FormatException {
    long id = data.u32();
    String className = data.string();
    data.skip(1);
    long count = data.u32();
    limits.addInstances(count);
    long[] referents = data.referents(count);
    Item[] members = new Item[referents.length];
    for (int i = 0; i < members.length; i++) {
      members[i] = new Item(className);
      if (items.put(referents[i], members[i]) != null) {
        throw FormatException.corrupt("two of its instances have one number");
      }
    }
    if (classes.put(id, members) != null) {
      throw FormatException.corrupt("two of its classes have one number");
    }
  }

  private void readProperty(Cursor data) throws FormatException {
    Item[] members = classes.get(data.u32());
    if (members == null) {
      throw FormatException.corrupt("a property belongs to no class");
    }
    String name = data.string();
    // Roblox has written columns that end before their type.
    if (!Item.keeps(name) || data.remaining() == 0) {
      return;
    }
    int type = data.u8();
    long[] numbers =
        switch (type) {
          case INT32, FLOAT32, ENUM, SHARED_STRING -> data.interleaved(members.length, 4);
          case INT64 -> data.interleaved(members.length, 8);
          case REFERENT -> data.referents(members.length);
          default -> new long[0];
        };
    for (int i = 0; i < members.length; i++) {
      Object value =
          switch (type) {
            case STRING -> data.string();
            case BOOL -> data.u8() != 0;
            case INT32, INT64 -> (double) Cursor.signed(numbers[i]);
            case FLOAT32 -> (double) Float.intBitsToFloat(Integer.rotateRight((int) numbers[i], 1));
            case FLOAT64 -> data.f64();
            case ENUM -> name.equals("RunContext") ? Double.valueOf((double) numbers[i]) : null;
            case REFERENT -> items.get(numbers[i]);
            case SHARED_STRING -> sharedString(numbers[i]);
            default -> null;
          };
      if (value != null) {
        members[i].set(name, value);
      }
    }
  }

  /** Most shared strings are meshes, so they are unpacked only if a kept property needs one. */
  private String sharedString(long index) throws FormatException {
    if (sharedStrings == null) {
      sharedStrings = new ArrayList<>();
      for (Chunk chunk : chunks.all) {
        if (chunk.name().equals("SSTR")) {
          Cursor data = chunks.open(chunk);
          data.skip(4);
          for (long left = data.u32(); left > 0; left--) {
            data.skip(HASH_BYTES);
            sharedStrings.add(data.string());
          }
        }
      }
    }
    if (index >= sharedStrings.size()) {
      throw FormatException.corrupt("a shared string is missing");
    }
    String value = sharedStrings.get((int) index);
    limits.addBytes(value.length());
    return value;
  }

  private void readParents(Cursor data) throws FormatException {
    data.skip(1);
    long count = data.u32();
    if (count > items.size()) {
      throw FormatException.corrupt("its tree has more instances than the file");
    }
    long[] children = data.referents(count);
    long[] parents = data.referents(count);
    for (int i = 0; i < children.length; i++) {
      Item child = items.get(children[i]);
      Item parent = parents[i] == -1 ? root : items.get(parents[i]);
      if (child == null || parent == null || child.parent() != null) {
        throw FormatException.corrupt("its tree names an instance that is missing or used twice");
      }
      parent.add(child);
    }
  }
}
