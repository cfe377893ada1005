package dev.saveproof.ruledocs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What a rule's source says about it.
 *
 * @param level the name of a {@code Level} constant
 * @param blocks the Javadoc, which starts with a paragraph that sums the rule up
 */
record RulePage(String id, String level, String packageName, String className, List<Block> blocks) {
  static final String WHY = "Why it matters";
  static final String BAD = "Bad";
  static final String GOOD = "Good";

  String summary() {
    return blocks.get(0).text();
  }

  String levelWord() {
    return level.toLowerCase(Locale.ROOT);
  }

  String family() {
    return packageName.substring(packageName.lastIndexOf('.') + 1);
  }

  /** The blocks of one kind under a heading. */
  List<String> section(String heading, Block.Kind kind) {
    List<String> texts = new ArrayList<>();
    boolean inside = false;
    for (Block block : blocks) {
      if (block.kind() == Block.Kind.HEADING) {
        inside = block.text().equals(heading);
      } else if (inside && block.kind() == kind) {
        texts.add(block.text());
      }
    }
    return texts;
  }
}
