package dev.saveproof.fixes;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.SourceFile;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts text in place of some bytes of a file. An empty span inserts.
 *
 * @param text one char for each byte, so that copied source keeps its encoding
 */
public record Edit(Span span, String text) {
  /**
   * The new content of each file that the edits touch. Insertions at one offset keep their order.
   *
   * @throws IllegalArgumentException if two of them overlap
   */
  public static Map<SourceFile, byte[]> apply(List<Edit> edits) {
    Map<SourceFile, List<Edit>> byFile = new LinkedHashMap<>();
    for (Edit edit : edits) {
      byFile.computeIfAbsent(edit.span.file(), unused -> new ArrayList<>()).add(edit);
    }
    Map<SourceFile, byte[]> patched = new LinkedHashMap<>();
    byFile.forEach((file, own) -> patched.put(file, apply(file, own)));
    return patched;
  }

  private static byte[] apply(SourceFile file, List<Edit> edits) {
    edits.sort(
        Comparator.<Edit>comparingInt(edit -> edit.span.start())
            .thenComparingInt(edit -> edit.span.end()));
    byte[] source = file.bytes();
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    int copied = 0;
    for (Edit edit : edits) {
      if (edit.span.start() < copied) {
        throw new IllegalArgumentException(
            "edits overlap at " + file.path() + ":" + edit.span.line());
      }
      result.write(source, copied, edit.span.start() - copied);
      result.writeBytes(edit.text.getBytes(StandardCharsets.ISO_8859_1));
      copied = edit.span.end();
    }
    result.write(source, copied, source.length - copied);
    return result.toByteArray();
  }
}
