package dev.saveproof.ruledocs;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lays out rule pages as Markdown and as text for a terminal. */
final class Pages {
  private static final int TEXT_WIDTH = 80;

  private Pages() {}

  static String markdown(RulePage page) {
    String title = "# " + page.id() + "\n\nLevel: " + page.levelWord() + "\n";
    return title
        + join(
            page.blocks(),
            block ->
                switch (block.kind()) {
                  case HEADING -> "## " + block.text() + "\n";
                  case PARAGRAPH -> block.text() + "\n";
                  case LIST_ITEM -> "- " + block.text() + "\n";
                  case CODE -> "```lua\n" + block.text() + "```\n";
                });
  }

  static String text(RulePage page) {
    String title = page.id() + " (" + page.levelWord() + ")\n";
    return title
        + join(
            page.blocks(),
            block ->
                switch (block.kind()) {
                  case HEADING -> block.text() + "\n" + "-".repeat(block.text().length()) + "\n";
                  case PARAGRAPH -> wrap(block.text(), "", "");
                  case LIST_ITEM -> wrap(block.text(), "- ", "  ");
                  case CODE -> block.text().replaceAll("(?m)^(?=.)", "    ");
                });
  }

  /** A table of the rules of each family. */
  static String index(List<RulePage> pages) {
    StringBuilder out =
        new StringBuilder(
            """
            # Rules

            `saveproof explain RULE` prints a rule's page. These pages are generated from the rules' Javadoc:
            change it there, then run `mvn verify -Dsnapshots.update`.

            | Level | Meaning |
            |---|---|
            | error | Players lose data or money |
            | warning | They do under load or in a race |
            | note | Advice, shown with `--min-level note` |
            """);
    Map<String, List<RulePage>> families =
        pages.stream()
            .collect(Collectors.groupingBy(RulePage::family, TreeMap::new, Collectors.toList()));
    families.forEach(
        (family, members) -> {
          String title = family.substring(0, 1).toUpperCase(Locale.ROOT) + family.substring(1);
          out.append("\n## " + title + "\n\n| Rule | Level | Summary |\n|---|---|---|\n");
          for (RulePage page : members) {
            out.append(
                "| [%1$s](%1$s.md) | %2$s | %3$s |\n"
                    .formatted(page.id(), page.levelWord(), page.summary().replace("|", "\\|")));
          }
        });
    return out.toString();
  }

  /** Puts a blank line before each block, except between the items of a list. */
  private static String join(List<Block> blocks, Function<Block, String> layout) {
    StringBuilder out = new StringBuilder();
    boolean inList = false;
    for (Block block : blocks) {
      boolean item = block.kind() == Block.Kind.LIST_ITEM;
      out.append(inList && item ? "" : "\n").append(layout.apply(block));
      inList = item;
    }
    return out.toString();
  }

  private static String wrap(String text, String firstIndent, String indent) {
    StringBuilder out = new StringBuilder(firstIndent);
    int lineStart = 0;
    String separator = "";
    for (String word : text.split(" ", -1)) {
      if (!separator.isEmpty() && out.length() - lineStart + 1 + word.length() > TEXT_WIDTH) {
        lineStart = out.length() + 1;
        separator = "\n" + indent;
      }
      out.append(separator).append(word);
      separator = " ";
    }
    return out.append('\n').toString();
  }
}
