package dev.saveproof.grammar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Parses and prints trees for tests. */
final class Trees {
  private Trees() {}

  static List<String> samples(String resource) throws IOException {
    try (InputStream in = Trees.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8).lines().filter(l -> !l.startsWith("#")).toList();
    }
  }

  static Parse parse(String source) {
    return Luau.parse(source.getBytes(UTF_8));
  }

  static Chunk chunk(String source) {
    Parse parse = parse(source);
    assertThat(parse.error()).isNull();
    return parse.chunk();
  }

  static List<Stat> statements(String source) {
    return chunk(source).main().body().statements();
  }

  static Expr expression(String source) {
    return ((Stat.Return) statements("return " + source).get(0)).values().get(0);
  }

  /** The elements of a list, or a record's components other than ids and offsets. */
  static List<?> parts(Object value) {
    if (value instanceof List<?> list) {
      return list;
    }
    List<Object> parts = new ArrayList<>();
    if (value instanceof Record) {
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        if (component.getType() != int.class) {
          try {
            parts.add(component.getAccessor().invoke(value));
          } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot read " + component, e);
          }
        }
      }
    }
    return parts;
  }

  /** Everything of one type under {@code top}, parents first. */
  static <T> List<T> all(Object top, Class<T> type) {
    List<T> found = new ArrayList<>();
    if (type.isInstance(top)) {
      found.add(type.cast(top));
    }
    parts(top).forEach(part -> found.addAll(all(part, type)));
    return found;
  }

  /** A short form, in which a local is its name and id. */
  static String sketch(Object value) {
    if (value instanceof Local local) {
      return local.name() + "#" + local.id();
    }
    if (value instanceof Expr.Global || value instanceof Expr.LocalRef) {
      return sketch(parts(value).get(0));
    }
    String parts = parts(value).stream().map(Trees::sketch).collect(Collectors.joining(" "));
    if (value instanceof List) {
      return "[" + parts + "]";
    }
    return value instanceof Record
        ? value.getClass().getSimpleName() + "(" + parts + ")"
        : String.valueOf(value);
  }
}
