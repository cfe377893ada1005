package dev.saveproof.runtime.rewrite;

import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Text that is put around parts of a file. Outer parts must be wrapped first. */
final class Insertions {
  private final SourceFile file;
  private final Map<Integer, String> openings = new TreeMap<>();
  private final Map<Integer, String> closings = new TreeMap<>();

  Insertions(SourceFile file) {
    this.file = file;
  }

  void wrap(int start, int end, String before, String after) {
    openings.merge(start, " " + before + " ", String::concat);
    closings.merge(end, " " + after + " ", (outer, inner) -> inner + outer);
  }

  void wrap(Node node, String before, String after) {
    wrap(node.start(), node.end(), before, after);
  }

  void wrap(List<Expr> values, String before, String after) {
    wrap(values.get(0).start(), values.get(values.size() - 1).end(), before, after);
  }

  /** Whether some bytes have a part of a line. */
  boolean covers(int start, int end, int line) {
    return file.lineOf(start) <= line && line <= file.lineOf(Math.max(start, end - 1));
  }

  boolean covers(Node node, int line) {
    return covers(node.start(), node.end(), line);
  }

  boolean mentions(Stat statement, String word) {
    return file.text(statement.start(), statement.end()).contains(word);
  }

  byte[] result() {
    String source = file.text();
    StringBuilder text = new StringBuilder();
    Map<Integer, String> all = new TreeMap<>(closings);
    openings.forEach((offset, opening) -> all.merge(offset, opening, String::concat));
    int copied = 0;
    for (Map.Entry<Integer, String> insertion : all.entrySet()) {
      text.append(source, copied, insertion.getKey()).append(insertion.getValue());
      copied = insertion.getKey();
    }
    return text.append(source, copied, source.length())
        .toString()
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
