package dev.saveproof.core.verify;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.SourcePosition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the analyzer's spans with the runtime's lines, which is all that the two share. */
final class Lines {
  private Lines() {}

  static boolean touch(List<Span> spans, @Nullable SourcePosition position) {
    return position != null
        && spans.stream()
            .anyMatch(
                span ->
                    span.file().equals(position.file())
                        && span.line() <= position.line()
                        && position.line() <= span.file().lineOf(span.end()));
  }

  /** Whether any of the spans was running when the save was read or written. */
  static boolean touch(List<Span> spans, ObservedSave save) {
    return Stream.concat(save.reads().stream(), save.writes().stream())
        .anyMatch(position -> touch(spans, position));
  }
}
