package dev.saveproof.ruledocs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a Javadoc comment into blocks. Markup that the pages cannot show is refused. */
final class JavadocBlocks {
  private static final Pattern MARGIN = Pattern.compile("(?m)^[ \\t]*\\* ?");
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?s)<pre>\\{@code *\\n(?<sample>.*?)\\s*}</pre>"
              + "|\\{@(?<inline>\\w+)\\s+"
              + "|<(?<tag>/?[a-zA-Z]\\w*)[^>]*>");

  private final List<Block> blocks = new ArrayList<>();
  private final StringBuilder pending = new StringBuilder();
  private Block.Kind pendingKind = Block.Kind.PARAGRAPH;

  private JavadocBlocks() {}

  /** Reads the text between the comment's delimiters. */
  static List<Block> parse(String comment) {
    return new JavadocBlocks().read(MARGIN.matcher(comment.replace("\r\n", "\n")).replaceAll(""));
  }

  private List<Block> read(String text) {
    Matcher markup = MARKUP.matcher(text);
    int position = 0;
    while (markup.find(position)) {
      prose(text.substring(position, markup.start()));
      position = markup.end();
      if (markup.group("sample") != null) {
        start(Block.Kind.PARAGRAPH);
        blocks.add(new Block(Block.Kind.CODE, markup.group("sample") + "\n"));
      } else if (markup.group("inline") != null) {
        int end = closingBrace(text, position);
        inline(markup.group("inline"), text.substring(position, end));
        position = end + 1;
      } else {
        tag(markup.group("tag"));
      }
    }
    prose(text.substring(position));
    start(Block.Kind.PARAGRAPH);
    return blocks;
  }

  private void prose(String html) {
    pending.append(html.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"));
  }

  private void inline(String name, String content) {
    if (!name.equals("code")) {
      throw new IllegalArgumentException("{@" + name + "} has no form on a page; use {@code}");
    }
    pending.append('`').append(content).append('`');
  }

  private void tag(String name) {
    switch (name) {
      case "h2" -> start(Block.Kind.HEADING);
      case "li" -> start(Block.Kind.LIST_ITEM);
      case "p", "/p", "/h2", "ul", "/ul", "/li" -> start(Block.Kind.PARAGRAPH);
      case "em", "/em" -> pending.append('*');
      default ->
          throw new IllegalArgumentException(
              "<" + name + "> has no form on a page; use h2, p, ul, li, em or <pre>{@code");
    }
  }

  /** Ends the pending block, and begins one of this kind. */
  private void start(Block.Kind kind) {
    String text = pending.toString().strip().replaceAll("\\s+", " ");
    if (!text.isEmpty()) {
      blocks.add(new Block(pendingKind, text));
    }
    pending.setLength(0);
    pendingKind = kind;
  }

  private static int closingBrace(String text, int from) {
    int depth = 1;
    for (int i = from; i < text.length(); i++) {
      if (text.charAt(i) == '{') {
        depth++;
      } else if (text.charAt(i) == '}' && --depth == 0) {
        return i;
      }
    }
    throw new IllegalArgumentException("an inline tag is not closed");
  }
}
