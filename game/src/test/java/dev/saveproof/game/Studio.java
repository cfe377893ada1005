package dev.saveproof.game;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Writes place and model files, in each of the forms that Studio does. */
enum Studio {
  XML,
  PLAIN,
  LZ4,
  ZSTD;

  /** Little-endian numbers and strings with their lengths. */
  static final class Bytes extends ByteArrayOutputStream {
    Bytes number(long value, int width) {
      for (int i = 0; i < width; i++) {
        write((int) (value >> (8 * i)));
      }
      return this;
    }

    Bytes raw(byte[] bytes) {
      writeBytes(bytes);
      return this;
    }

    Bytes string(Object text) {
      byte[] bytes = text instanceof byte[] given ? given : text.toString().getBytes(UTF_8);
      return number(bytes.length, 4).raw(bytes);
    }

    <T> Bytes interleaved(List<T> values, int width, ToLongFunction<Object> encode) {
      for (int shift = 8 * (width - 1); shift >= 0; shift -= 8) {
        for (T value : values) {
          write((int) (encode.applyAsLong(value) >> shift));
        }
      }
      return this;
    }

    Bytes referents(List<Integer> referents) {
      List<Integer> steps = new ArrayList<>();
      for (int i = 0; i < referents.size(); i++) {
        steps.add(referents.get(i) - (i == 0 ? 0 : referents.get(i - 1)));
      }
      return interleaved(steps, 4, Studio::zigzag);
    }

    Bytes chunk(String name, byte[] packed, long length) {
      raw(name.getBytes(ISO_8859_1)).number(packed.length, 4).number(length, 4);
      return number(0, 4).raw(packed);
    }

    byte[] end() {
      return chunk("END\0", new byte[0], 9).raw("</roblox>".getBytes(UTF_8)).toByteArray();
    }
  }

  static Bytes header() {
    return new Bytes().raw("<roblox!\211\377\r\n\032\n".getBytes(ISO_8859_1)).raw(new byte[18]);
  }

  Path save(Path file, Thing... top) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytesOf(top));
  }

  byte[] bytesOf(Thing... top) {
    Map<Thing, Integer> ids = new HashMap<>();
    List<Thing> all = new ArrayList<>(List.of(top));
    List<Integer> parents = new ArrayList<>(all.stream().map(thing -> -1).toList());
    List<String> shared = new ArrayList<>();
    for (int id = 0; id < all.size(); id++) {
      ids.put(all.get(id), id);
      for (Thing child : all.get(id).children) {
        all.add(child);
        parents.add(id);
      }
      for (Object value : all.get(id).properties.values()) {
        if (value instanceof Thing.Shared string) {
          shared.add(string.text());
        }
      }
    }
    return this == XML ? xml(top, ids, shared) : binary(all, parents, ids, shared);
  }

  private byte[] binary(
      List<Thing> all, List<Integer> parents, Map<Thing, Integer> ids, List<String> shared) {
    Bytes file = header();
    Bytes strings = new Bytes().number(0, 4).number(shared.size(), 4);
    shared.forEach(text -> strings.raw(new byte[16]).string(text));
    add(file, "SSTR", strings);
    // A column covers a whole class, so things with other properties count as another class.
    List<List<Thing>> classes =
        List.copyOf(
            all.stream()
                .collect(Collectors.groupingBy(t -> t.className + t.properties.keySet()))
                .values());
    for (int id = 0; id < classes.size(); id++) {
      List<Thing> members = classes.get(id);
      Bytes data = new Bytes().number(id, 4).string(members.get(0).className).number(0, 1);
      data.number(members.size(), 4).referents(members.stream().map(ids::get).toList());
      add(file, "INST", data);
    }
    for (int id = 0; id < classes.size(); id++) {
      for (String name : classes.get(id).get(0).properties.keySet()) {
        List<Object> values = classes.get(id).stream().map(t -> t.properties.get(name)).toList();
        add(file, "PROP", column(new Bytes().number(id, 4).string(name), values, ids, shared));
      }
    }
    Bytes tree = new Bytes().number(0, 1).number(all.size(), 4);
    add(file, "PRNT", tree.referents(all.stream().map(ids::get).toList()).referents(parents));
    return file.end();
  }

  private static Bytes column(
      Bytes data, List<Object> values, Map<Thing, Integer> ids, List<String> shared) {
    switch (values.get(0).getClass().getSimpleName()) {
      case "Boolean" -> data.number(0x02, 1).interleaved(values, 1, v -> (Boolean) v ? 1 : 0);
      case "Integer" -> data.number(0x03, 1).interleaved(values, 4, Studio::zigzag);
      case "Long" -> data.number(0x1b, 1).interleaved(values, 8, Studio::zigzag);
      case "Float" ->
          data.number(0x04, 1)
              .interleaved(values, 4, v -> Integer.rotateLeft(Float.floatToIntBits((Float) v), 1));
      case "Double" -> {
        data.number(0x05, 1);
        values.forEach(v -> data.number(Double.doubleToLongBits((Double) v), 8));
      }
      case "Token" -> data.number(0x12, 1).interleaved(values, 4, v -> ((Thing.Token) v).value());
      case "Thing" ->
          data.number(0x13, 1).referents(values.stream().map(v -> ids.get((Thing) v)).toList());
      case "Shared" ->
          data.number(0x1c, 1)
              .interleaved(values, 4, v -> shared.indexOf(((Thing.Shared) v).text()));
      default -> values.forEach(data.number(0x01, 1)::string);
    }
    return data;
  }

  private static long zigzag(Object number) {
    long value = ((Number) number).longValue();
    return (value << 1) ^ (value >> 63);
  }

  private void add(Bytes file, String name, Bytes data) {
    byte[] bytes = data.toByteArray();
    file.chunk(name, this == PLAIN ? new byte[0] : pack(bytes), bytes.length);
    file.raw(this == PLAIN ? bytes : new byte[0]);
  }

  byte[] pack(byte[] bytes) {
    Compressor compressor = this == LZ4 ? new Lz4Compressor() : new ZstdCompressor();
    byte[] packed = new byte[compressor.maxCompressedLength(bytes.length)];
    return Arrays.copyOf(
        packed, compressor.compress(bytes, 0, bytes.length, packed, 0, packed.length));
  }

  private static byte[] xml(Thing[] top, Map<Thing, Integer> ids, List<String> shared) {
    StringBuilder xml = new StringBuilder("<roblox version=\"4\">\n<External>null</External>\n");
    List.of(top).forEach(thing -> item(thing, ids, shared, xml));
    xml.append("<SharedStrings>");
    for (int i = 0; i < shared.size(); i++) {
      String encoded = Base64.getEncoder().encodeToString(shared.get(i).getBytes(UTF_8));
      xml.append("<SharedString md5=\"" + i + "\">" + encoded + "</SharedString>");
    }
    return xml.append("</SharedStrings></roblox>").toString().getBytes(ISO_8859_1);
  }

  private static void item(
      Thing thing, Map<Thing, Integer> ids, List<String> shared, StringBuilder xml) {
    xml.append("<Item class=\"" + thing.className + "\" referent=\"R" + ids.get(thing) + "\">\n");
    xml.append("<Properties>\n");
    thing.properties.forEach(
        (name, value) -> {
          List<Object> element = element(name, value, ids, shared);
          xml.append(
              "<%2$s name=\"%1$s\">%3$s</%2$s>\n".formatted(name, element.get(0), element.get(1)));
        });
    xml.append("</Properties>\n");
    thing.children.forEach(child -> item(child, ids, shared, xml));
    xml.append("</Item>\n");
  }

  private static List<Object> element(
      String name, Object value, Map<Thing, Integer> ids, List<String> shared) {
    if (value instanceof byte[] bytes) {
      String text = new String(bytes, ISO_8859_1).replace("]]>", "]]]]><![CDATA[>");
      return name.equals("Source")
          ? List.of("ProtectedString", "<![CDATA[" + text + "]]>")
          : List.of("BinaryString", Base64.getMimeEncoder().encodeToString(bytes));
    }
    return switch (value.getClass().getSimpleName()) {
      case "Boolean" -> List.of("bool", value);
      case "Integer" -> List.of("int", value);
      case "Long" -> List.of("int64", value);
      case "Float" -> List.of("float", value);
      case "Double" -> List.of("double", value);
      case "Token" -> List.of("token", ((Thing.Token) value).value());
      case "Thing" -> List.of("Ref", "R" + ids.get((Thing) value));
      case "Shared" -> List.of("SharedString", shared.indexOf(((Thing.Shared) value).text()));
      default -> {
        String text = value.toString().replace("&", "&amp;").replace("<", "&lt;");
        yield List.of("string", new String(text.getBytes(UTF_8), ISO_8859_1));
      }
    };
  }
}
