package dev.saveproof.cli.lsp;

import dev.saveproof.core.editor.Caret;
import dev.saveproof.core.editor.Extent;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** The protocol's positions, which count as carets do. */
final class Ranges {
  private Ranges() {}

  static Caret caret(Position position) {
    return new Caret(Math.max(0, position.getLine()), Math.max(0, position.getCharacter()));
  }

  static Range of(Extent extent) {
    return new Range(position(extent.start()), position(extent.end()));
  }

  private static Position position(Caret caret) {
    return new Position(caret.line(), caret.column());
  }
}
