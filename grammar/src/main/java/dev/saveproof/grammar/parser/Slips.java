package dev.saveproof.grammar.parser;

import org.jspecify.annotations.Nullable;

/** Recognises text that is not Luau at all: a wrong encoding, a bad paste, another language. */
final class Slips {
  private final byte[] source;
  private final Lexeme token;

  Slips(byte[] source, Lexeme token) {
    this.source = source;
    this.token = token;
  }

  /** The better error for the token that the parser could not take, if there is one. */
  @Nullable SyntaxFailure recognise() {
    if (isUtf16()) {
      return new SyntaxFailure(0, 2, "this file is saved as UTF-16; save it as UTF-8");
    }
    SyntaxFailure pasted = pastedLine();
    if (pasted != null) {
      return pasted;
    }
    SyntaxFailure foreign = foreignOperator();
    if (foreign != null) {
      return foreign;
    }
    return token.type == LuauParser.BROKEN ? token.failure(token.text) : null;
  }

  private boolean isUtf16() {
    return Bytes.startsWith(source, 0, "\u00FF\u00FE")
        || Bytes.startsWith(source, 0, "\u00FE\u00FF")
        || (source.length >= 4
            && ((source[0] == 0 && source[1] != 0 && source[2] == 0)
                || (source[0] != 0 && source[1] == 0 && source[3] == 0)));
  }

  private @Nullable SyntaxFailure pastedLine() {
    int line = Bytes.skipBlanks(source, Bytes.lineStart(source, token.start));
    if (Bytes.startsWith(source, line, "```")) {
      return new SyntaxFailure(
          line, line + 3, "this line is a Markdown code fence, not Luau; delete it");
    }
    if (Bytes.startsWith(source, line, "<<<<<<<")
        || Bytes.startsWith(source, line, "=======")
        || Bytes.startsWith(source, line, ">>>>>>>")) {
      return new SyntaxFailure(
          line, line + 7, "this line is a merge conflict marker; finish the merge");
    }
    return null;
  }

  private @Nullable SyntaxFailure foreignOperator() {
    String[][] advice = {
      {"!==", "write `~=` for \"not equal\""},
      {"!=", "write `~=` for \"not equal\""},
      {"===", "write `==`"},
      {"&&", "write `and`"},
      {"||", "write `or`"},
      {"++", "write `+= 1`"},
      {"**", "write `^` for a power"},
      {"/*", "write a long comment as `--[[ ... ]]`"},
      {"!", "write `not`"},
    };
    for (String[] entry : advice) {
      // The parser may have taken the first part as an operator of its own.
      for (int start = token.start - entry[0].length() + 1; start <= token.start; start++) {
        if (Bytes.startsWith(source, start, entry[0])) {
          return new SyntaxFailure(
              start, start + entry[0].length(), "Luau has no `" + entry[0] + "`; " + entry[1]);
        }
      }
    }
    return token.type == LuauParser.DOUBLE_SLASH
        ? token.failure("a comment starts with `--` in Luau, not `//`")
        : null;
  }
}
