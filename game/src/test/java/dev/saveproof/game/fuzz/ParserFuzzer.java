package dev.saveproof.game.fuzz;

import dev.saveproof.grammar.Luau;
import dev.saveproof.grammar.Parse;
import dev.saveproof.grammar.SyntaxError;
import dev.saveproof.grammar.tree.Comment;

/** Any bytes give either a tree or a one-line error, with spans that lie in the source. */
public final class ParserFuzzer {
  private ParserFuzzer() {}

  public static void fuzzerTestOneInput(byte[] source) {
    Parse parse = Luau.parse(source);
    SyntaxError error = parse.error();
    require((error == null) != (parse.chunk() == null), "a tree or an error");
    if (error != null) {
      requireWithin(error.start(), error.end(), source);
      require(error.message().lines().count() == 1, "a message of one line");
    } else {
      requireWithin(parse.chunk().main().start(), parse.chunk().main().end(), source);
      for (Comment comment : parse.chunk().comments()) {
        requireWithin(comment.start(), comment.end(), source);
      }
    }
  }

  private static void requireWithin(int start, int end, byte[] source) {
    require(0 <= start && start <= end && end <= source.length, "a span within the source");
  }

  private static void require(boolean holds, String expected) {
    if (!holds) {
      throw new AssertionError("expected " + expected);
    }
  }
}
