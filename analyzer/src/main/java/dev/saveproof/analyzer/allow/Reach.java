package dev.saveproof.analyzer.allow;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Comment;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;

/** Works out which code a comment speaks of. */
final class Reach {
  private Reach() {}

  /**
   * After code, a comment reaches its line and the statements that start or end there. Before code,
   * it reaches the next line that has any, and the statements that start there.
   */
  static Span of(SourceFile file, Chunk chunk, int index) {
    Comment comment = chunk.comments().get(index);
    int previous = lastCodeBefore(file, chunk.comments(), index);
    boolean trails = previous >= 0;
    int code = trails ? previous : firstCodeAfter(file, chunk.comments(), index);
    int line = file.lineOf(code);
    int start = Math.min(comment.start(), file.startOfLine(line));
    int length = file.bytes().length;
    int end = line < file.lineOf(length) ? file.startOfLine(line + 1) : length;
    for (Node node : Enclosing.nodes(chunk, code)) {
      if (node instanceof Stat
          && (file.lineOf(node.start()) == line || (trails && file.lineOf(node.end()) == line))) {
        start = Math.min(start, node.start());
        end = Math.max(end, node.end());
      }
    }
    return new Span(file, start, end);
  }

  /** The last byte of code on the comment's own line, or -1. */
  private static int lastCodeBefore(SourceFile file, List<Comment> comments, int index) {
    int at = comments.get(index).start();
    int lineStart = Enclosing.startOfText(file, file.lineOf(at));
    for (int other = index - 1; at > lineStart; ) {
      if (other >= 0 && comments.get(other).end() == at) {
        at = comments.get(other--).start();
      } else if (isBlank(file.bytes()[at - 1])) {
        at--;
      } else {
        return at - 1;
      }
    }
    return -1;
  }

  private static int firstCodeAfter(SourceFile file, List<Comment> comments, int index) {
    int at = comments.get(index).end();
    for (int other = index + 1; at < file.bytes().length; ) {
      if (other < comments.size() && comments.get(other).start() == at) {
        at = comments.get(other++).end();
      } else if (isBlank(file.bytes()[at])) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  private static boolean isBlank(byte b) {
    return b == ';' || Character.isWhitespace(b);
  }
}
