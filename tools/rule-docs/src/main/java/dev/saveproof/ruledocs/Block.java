package dev.saveproof.ruledocs;

/**
 * One part of a page.
 *
 * @param text the lines of a code sample, or else one line of Markdown
 */
record Block(Kind kind, String text) {
  enum Kind {
    HEADING,
    PARAGRAPH,
    LIST_ITEM,
    CODE
  }
}
