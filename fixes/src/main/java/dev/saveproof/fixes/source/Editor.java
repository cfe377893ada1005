package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.fixes.Edit;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Comment;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Collects the edits of one file. It takes {@link Code}, and lays it out as the file does. */
public final class Editor {
  private static final Pattern LINE_REST =
      Pattern.compile("[ \\t;]*(--(?!\\[=*\\[)[^\\r\\n]*)?(?=\\r?\\n|\\z)");

  private final Tree tree;
  private final String text;
  private final Style style;
  private final Names names;
  private final List<Edit> edits = new ArrayList<>();
  private final Set<Integer> unfolded = new HashSet<>();
  private final Set<Integer> setOff = new HashSet<>();

  Editor(Unit unit) {
    tree = new Tree(unit);
    text = unit.script().file().text();
    style = new Style(tree, text);
    names = new Names(tree);
  }

  public Tree tree() {
    return tree;
  }

  public Style style() {
    return style;
  }

  public Names names() {
    return names;
  }

  List<Edit> edits() {
    return edits;
  }

  /** The source of a node, as {@link Code} that can go anywhere. */
  public String copy(Node node) {
    return copy(node.start(), node.end());
  }

  public String copy(int start, int end) {
    return dedented(raw(start, end), start);
  }

  private String raw(int start, int end) {
    StringBuilder copy = new StringBuilder(text.substring(start, end));
    for (int offset : breaksIn(start, end, true)) {
      copy.setCharAt(offset - start, Code.KEPT_FEED);
      if (text.charAt(offset - 1) == '\r') {
        copy.setCharAt(offset - start - 1, Code.KEPT_RETURN);
      }
    }
    return copy.toString();
  }

  private String dedented(String raw, int start) {
    return raw.replace("\r\n", "\n").replace("\n" + style.margin(start), "\n");
  }

  /** The source of some statements, with one variable under another name. */
  public String copy(List<Stat> statements, Variable variable, String name) {
    int start = statements.get(0).start();
    int end = Nodes.last(statements).end();
    StringBuilder copy = new StringBuilder(raw(start, end));
    List<Expr> reads = new ArrayList<>(variable.reads());
    reads.removeIf(read -> read.start() < start || read.end() > end);
    reads.sort(Comparator.comparingInt(Expr::start).reversed());
    reads.forEach(read -> copy.replace(read.start() - start, read.end() - start, name));
    return dedented(copy.toString(), start);
  }

  /** A node as the operand of any operator. */
  public String operand(Expr expr) {
    boolean isLoose =
        expr instanceof Expr.Binary
            || expr instanceof Expr.IfElse
            || (expr instanceof Expr.Group && text.charAt(expr.end() - 1) != ')');
    return isLoose ? "(" + copy(expr) + ")" : copy(expr);
  }

  /** The line feeds of a range that are inside string literals, or the others. */
  private List<Integer> breaksIn(int start, int end, boolean inStrings) {
    List<Integer> breaks = new ArrayList<>();
    for (int at = text.indexOf('\n', start); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) {
      breaks.add(at);
    }
    if (!breaks.isEmpty()) {
      List<Node> strings = Nodes.within(tree.outline().main());
      strings.removeIf(node -> !(node instanceof Expr.Str || node instanceof Expr.Interpolation));
      breaks.removeIf(
          at -> inStrings != strings.stream().anyMatch(own -> own.start() < at && at < own.end()));
    }
    return breaks;
  }

  public void replace(Node node, String code) {
    replace(node.start(), node.end(), code);
  }

  public void replace(int start, int end, String code) {
    put(start, end, style.render(code, style.margin(start)));
  }

  public void insert(int offset, String code) {
    replace(offset, offset, code);
  }

  /** Replaces part of a statement, with any further lines at that statement's margin. */
  public void replaceIn(Stat statement, int start, int end, String code) {
    put(start, end, style.render(code, margin(statement)));
  }

  public void insertIn(Stat statement, int offset, String code) {
    replaceIn(statement, offset, offset, code);
  }

  /** Adds lines between a statement and the comment above it. */
  public void justBefore(Stat statement, String code) {
    insertIn(statement, statement.start(), code + "\n");
  }

  /** Adds lines above a statement and its comment. */
  public void before(Stat statement, String code) {
    String margin = margin(statement);
    int start = withComment(statement);
    put(start, start, style.render(code + "\n", margin));
  }

  /** As {@link #before}, set off by blank lines. */
  public void paragraphBefore(Stat statement, String code) {
    boolean isSetOff = followsBlankLine(statement) || tree.before(statement).isEmpty();
    if (!isSetOff && setOff.add(statement.id())) {
      Stat previous = Nodes.last(tree.before(statement));
      int end = endOfLine(previous.end());
      put(end, end, style.startsLine(statement.start()) ? style.newline() : "");
    }
    before(statement, code + "\n");
  }

  /** Where the comments that stand directly above a statement begin. */
  public int withComment(Stat statement) {
    int start = statement.start();
    List<Comment> comments =
        Objects.requireNonNull(tree.unit().script().file().parse().chunk()).comments();
    for (int i = comments.size() - 1; i >= 0; i--) {
      Comment comment = comments.get(i);
      if (comment.end() <= start) {
        boolean isAttached =
            text.substring(comment.end(), start).matches("[ \\t]*\\r?\\n[ \\t]*")
                && style.startsLine(comment.start())
                && !text.startsWith("--!", comment.start());
        if (!isAttached) {
          break;
        }
        start = comment.start();
      }
    }
    return start;
  }

  /** Whether a blank line stands above a statement and its comment. */
  public boolean followsBlankLine(Stat statement) {
    int line = style.lineStart(withComment(statement));
    return line > 0 && text.substring(style.lineStart(line - 1), line).isBlank();
  }

  public void after(Stat statement, String code) {
    String margin = margin(statement);
    int end = endOfLine(statement.end());
    put(end, end, style.render("\n" + code, margin));
  }

  /** An offset, or the end of its line if only a semicolon or a comment stands between. */
  private int endOfLine(int offset) {
    Matcher rest = LINE_REST.matcher(text).region(offset, text.length());
    return rest.lookingAt() ? rest.end() : offset;
  }

  /** Adds lines at the end of a block, but before a jump that ends it. */
  public void append(Block block, String code) {
    Stat last = block.last();
    if (last == null) {
      String margin = style.margin(block.start());
      int at = endOfLine(block.start());
      boolean isOneLine = !text.substring(block.start(), block.end()).contains("\n");
      put(at, at, style.render("\n" + code, margin + style.indent(margin)));
      put(at, at, isOneLine ? style.newline() + margin : "");
    } else if (Nodes.isJump(last)) {
      before(last, code);
    } else {
      after(last, code);
    }
  }

  /**
   * Puts consecutive statements inside new code.
   *
   * @param code has a line {@code ...} for them, at the depth where they belong
   */
  public void wrap(List<Stat> statements, String code) {
    Matcher hole = Pattern.compile("\n(\t*)\\.\\.\\.(?:\n|\\z)").matcher(code);
    if (!hole.find()) {
      throw new IllegalArgumentException(code);
    }
    Stat first = statements.get(0);
    Stat last = Nodes.last(statements);
    justBefore(first, code.substring(0, hole.start()));
    String deeper = style.indent(margin(first)).repeat(hole.group(1).length());
    put(first.start(), first.start(), deeper);
    for (Stat statement : statements.subList(1, statements.size())) {
      if (unfolded.contains(tree.block(first).start())) {
        put(statement.start(), statement.start(), deeper);
      }
    }
    indent(first.start(), last.end(), hole.group(1).length());
    after(last, code.substring(hole.end()));
  }

  /**
   * Turns a function that is written as an argument into a local one, above its statement.
   *
   * @param between code to put between the two, if any
   * @param argument what takes the function's place in the call
   */
  public void giveName(Expr.Function function, String name, String between, String argument) {
    Stat statement = tree.statement(function);
    String head = copy(statement.start(), function.start()).stripTrailing();
    replaceIn(
        statement,
        statement.start(),
        function.start() + "function".length(),
        "local function " + name);
    insertIn(
        statement,
        function.end(),
        "\n\n" + (between.isEmpty() ? "" : between + "\n\n") + head + argument);
  }

  /** Indents the lines that begin in a range. */
  public void indent(int start, int end, int levels) {
    for (int feed : breaksIn(start, end, false)) {
      int first = feed + 1 + style.margin(feed + 1).length();
      if (first < text.length() && "\r\n".indexOf(text.charAt(first)) < 0) {
        put(first, first, style.indent(style.margin(start)).repeat(levels));
      }
    }
  }

  /** Removes a statement with its comment, and its lines if it has them to itself. */
  public void remove(Stat statement) {
    int start = withComment(statement);
    int end = endOfLine(statement.end());
    if (style.startsLine(start) && text.substring(end).matches("(?s)\\r?\\n.*|")) {
      boolean takesBlankLine =
          followsBlankLine(statement) && text.substring(end).matches("(?s)\\s*|\\r?\\n\\s*?\\n.*");
      for (int lines = takesBlankLine ? 2 : 1; lines > 0 && style.lineStart(start) > 3; lines--) {
        start = style.lineStart(start) - style.newline().length();
      }
    }
    put(start, end, "");
  }

  /** The margin of a statement, which gets a line of its own if it shares its block's first. */
  private String margin(Stat statement) {
    Block block = tree.block(statement);
    Node owner = Objects.requireNonNull(tree.parent(statement));
    if (style.startsLine(block.statements().get(0).start()) || tree.parent(owner) == null) {
      return style.margin(statement.start());
    }
    Stat outerStatement = tree.statement(owner);
    boolean sharesLine = style.lineStart(outerStatement.start()) == style.lineStart(block.start());
    String outer = sharesLine ? margin(outerStatement) : style.margin(block.start());
    String inner = outer + style.indent(outer);
    if (unfolded.add(block.start())) {
      int from = block.start();
      for (Stat own : block.statements()) {
        breakLine(from, own.start(), inner);
        from = own.end();
      }
      breakLine(from, block.end(), outer);
    }
    return inner;
  }

  private void breakLine(int start, int end, String margin) {
    if (text.substring(start, end).matches("[ \\t;]*")) {
      put(start, end, style.newline() + margin);
    }
  }

  private void put(int start, int end, String replacement) {
    edits.add(new Edit(new Span(tree.unit().script().file(), start, end), replacement));
  }
}
