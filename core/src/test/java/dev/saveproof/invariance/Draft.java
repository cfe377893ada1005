package dev.saveproof.invariance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.grammar.Luau;
import dev.saveproof.grammar.Parse;
import dev.saveproof.grammar.tree.Expr;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A script, with one char for each byte, and the edits that are to be made to it. */
final class Draft {
  private record Edit(int start, int end, String text) {}

  private final String source;
  private final Expr.Function main;
  private final List<Edit> edits = new ArrayList<>();

  Draft(String source) {
    Parse parse = Luau.parse(source.getBytes(ISO_8859_1));
    if (parse.chunk() == null) {
      throw new IllegalArgumentException(parse.error() + " in\n" + source);
    }
    this.source = source;
    main = parse.chunk().main();
  }

  Expr.Function main() {
    return main;
  }

  String text(int start, int end) {
    return source.substring(start, end);
  }

  boolean isFollowedBy(int offset, char next) {
    return source
        .substring(offset, Math.min(source.length(), offset + 80))
        .stripLeading()
        .startsWith(String.valueOf(next));
  }

  /** The parts of some kind in a piece of the tree, the outer ones first. */
  static <T> List<T> find(Object tree, Class<T> kind) {
    List<T> found = new ArrayList<>();
    collect(tree, kind, found);
    return found;
  }

  private static <T> void collect(Object tree, Class<T> kind, List<T> found) {
    if (kind.isInstance(tree)) {
      found.add(kind.cast(tree));
    }
    if (tree instanceof List<?> parts) {
      parts.forEach(part -> collect(part, kind, found));
    } else if (tree instanceof Record && !(tree instanceof Expr.LocalRef)) {
      for (RecordComponent part : tree.getClass().getRecordComponents()) {
        try {
          collect(part.getAccessor().invoke(tree), kind, found);
        } catch (ReflectiveOperationException e) {
          throw new LinkageError(e.getMessage(), e);
        }
      }
    }
  }

  void replace(int start, int end, String text) {
    edits.add(new Edit(start, end, text));
  }

  void insert(int offset, String text) {
    replace(offset, offset, text);
  }

  /** The edited script, which must parse. */
  String result() {
    edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      result.append(source, copied, edit.start()).append(edit.text());
      copied = edit.end();
    }
    return new Draft(result.append(source, copied, source.length()).toString()).source;
  }
}
