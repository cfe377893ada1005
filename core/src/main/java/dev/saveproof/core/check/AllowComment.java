package dev.saveproof.core.check;

import dev.saveproof.analyzer.allow.Allowance;
import dev.saveproof.analyzer.allow.Enclosing;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.fixes.Edit;
import dev.saveproof.game.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The edit behind an editor's "allow here". */
public final class AllowComment {
  private AllowComment() {}

  /**
   * Puts a comment above the innermost statement of a finding, with the file's own indentation and
   * line ends. There is none where no comment could work: in a place file, or outside any
   * statement.
   */
  public static @Nullable Edit silencing(Remark remark) {
    SourceFile file = remark.span().file();
    List<Span> statements = Enclosing.statements(remark.span());
    if (statements.isEmpty() || file.embedding() != null) {
      return null;
    }
    String comment = Allowance.comment(remark.rule().id());
    int start = statements.get(statements.size() - 1).start();
    int line = file.lineOf(start);
    for (Span statement : statements) {
      int lineStart = Enclosing.startOfText(file, line);
      String indent = statement.line() == line ? file.text(lineStart, statement.start()) : null;
      if (indent != null && indent.isBlank()) {
        return new Edit(
            new Span(file, lineStart, lineStart), indent + "-- " + comment + lineEnd(file));
      }
    }
    // The line may start inside a long string, where a line of its own would change the game.
    return new Edit(new Span(file, start, start), "--[[ " + comment + " ]] ");
  }

  private static String lineEnd(SourceFile file) {
    boolean hasSecondLine = file.lineOf(file.bytes().length) > 1;
    return hasSecondLine && file.text(0, file.startOfLine(2)).endsWith("\r\n") ? "\r\n" : "\n";
  }
}
