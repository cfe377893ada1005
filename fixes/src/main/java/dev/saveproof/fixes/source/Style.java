package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The habits of a file's author. */
public final class Style {
  private static final Pattern STRICT = Pattern.compile("(?m)^\\W*--!strict\\b");

  private final Tree tree;
  private final String text;
  private final String newline;
  private final String indent;
  private final char quote;

  Style(Tree tree, String text) {
    this.tree = tree;
    this.text = text;
    int feed = text.indexOf('\n');
    newline = feed > 0 && text.charAt(feed - 1) == '\r' ? "\r\n" : "\n";
    List<String> steps = new ArrayList<>();
    List<Character> quotes = new ArrayList<>();
    for (Node node : Nodes.within(tree.outline().main())) {
      if (node instanceof Expr.Str && "'\"".indexOf(text.charAt(node.start())) >= 0) {
        quotes.add(text.charAt(node.start()));
      } else if (node instanceof Stat && startsLine(node.start())) {
        String outer = margin(Objects.requireNonNull(tree.parent(node)).start());
        String own = margin(node.start());
        if (own.length() > outer.length() && own.startsWith(outer)) {
          steps.add(own.substring(outer.length()));
        }
      }
    }
    indent = commonest(steps, "\t");
    quote = commonest(quotes, '"');
  }

  /** Of equally common items, the first to get there. */
  static <T> T commonest(List<T> items, T otherwise) {
    Map<T, Integer> counts = new HashMap<>();
    T best = otherwise;
    int most = 0;
    for (T item : items) {
      int count = counts.merge(item, 1, Integer::sum);
      if (count > most) {
        best = item;
        most = count;
      }
    }
    return best;
  }

  String newline() {
    return newline;
  }

  /** One level, of the same kind as a margin where a file mixes tabs and spaces. */
  String indent(String margin) {
    if (margin.isEmpty() || margin.charAt(0) == indent.charAt(0)) {
      return indent;
    }
    return margin.charAt(0) == '\t' ? "\t" : " ".repeat(Math.min(4, margin.length()));
  }

  int lineStart(int offset) {
    int start = text.lastIndexOf('\n', offset - 1) + 1;
    boolean hasByteOrderMark = start == 0 && text.startsWith("\u00ef\u00bb\u00bf");
    return hasByteOrderMark ? Math.min(3, offset) : start;
  }

  /** The white space that an offset's line starts with. */
  String margin(int offset) {
    int start = lineStart(offset);
    int end = start;
    while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
      end++;
    }
    return text.substring(start, end);
  }

  boolean startsLine(int offset) {
    return lineStart(offset) + margin(offset).length() >= offset;
  }

  /** {@link Code} as it goes into the file at a margin, from its first character on. */
  String render(String code, String margin) {
    StringBuilder rendered = new StringBuilder();
    String[] lines = code.split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      String content = lines[i].replaceFirst("^\t+", "");
      if (i > 0) {
        rendered.append(newline).append(content.isEmpty() && i < lines.length - 1 ? "" : margin);
      }
      rendered.append(indent(margin).repeat(lines[i].length() - content.length())).append(content);
    }
    return rendered.toString().replace(Code.KEPT_FEED, '\n').replace(Code.KEPT_RETURN, '\r');
  }

  /** A string literal, for text without quotes or backslashes. */
  public String quote(String words) {
    return quote + words + quote;
  }

  public boolean isStrict() {
    return STRICT.matcher(text).find();
  }

  /** An annotation such as {@code ": Player"} where the file is strict, and otherwise nothing. */
  public String typed(String type) {
    return isStrict() ? ": " + type : "";
  }

  /** What to write after {@code in} to go through a list. */
  public String eachOf(String list) {
    List<String> iterators =
        Nodes.all(tree.outline().main(), Stat.GenericFor.class).stream()
            .map(loop -> Nodes.callee(loop.values().get(0)).endsWith("pairs") ? "ipairs" : "")
            .toList();
    return commonest(iterators, "ipairs").isEmpty() ? list : "ipairs(" + list + ")";
  }

  /** The Players service, under the name that it has at a statement if it has one. */
  public String players(Stat at) {
    for (Variable variable : tree.visible(at).values()) {
      Expr value = variable.definition() == null ? null : tree.resolved(variable.definition());
      if (Nodes.path(value).equals("game.Players")
          || (value instanceof Expr.MethodCall call
              && call.name().equals("GetService")
              && !call.arguments().isEmpty()
              && "Players".equals(tree.outline().constantText(call.arguments().get(0))))) {
        return variable.name();
      }
    }
    return text.contains("game.Players")
        ? "game.Players"
        : "game:GetService(" + quote("Players") + ")";
  }
}
