package dev.saveproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** Names results so that they keep their identity when code above them moves or is indented. */
final class Fingerprints {
  private static final int WINDOW = 100;
  private static final int BASE = 37;
  private static final char END_OF_FILE = 0xFFFF;

  private final Map<SourceFile, List<String>> lineHashes = new HashMap<>();
  private final Map<Long, Integer> repeats = new HashMap<>();

  Json of(String ruleId, String uri, Span span) {
    List<String> hashes = lineHashes.get(span.file());
    if (hashes == null) {
      hashes = hashLines(new String(span.file().bytes(), UTF_8));
      lineHashes.put(span.file(), hashes);
    }
    return Json.of("primaryLocationLineHash", hashes.get(Math.min(span.line(), hashes.size()) - 1))
        .with("saveproof/v1", own(ruleId, uri, span));
  }

  /** Depends on the rule, the file and the marked line alone, and differs for every result. */
  private String own(String ruleId, String uri, Span span) {
    SourceLine line = SourceLine.at(span.file(), span.start());
    int end = line.clamp(span.start() + WINDOW);
    String code = line.text(Math.min(line.startOfCode(), end), end);
    CRC32 hash = new CRC32();
    hash.update((ruleId + "\n" + uri + "\n" + withoutBlanks(code)).getBytes(UTF_8));
    return numbered(hash.getValue(), repeats);
  }

  /**
   * The only fingerprint that GitHub reads: a polynomial hash of the hundred characters from the
   * start of each line. Its upload action computes the same, and warns of any other value.
   */
  static List<String> hashLines(String source) {
    String text = withoutBlanks(source.replace("\r\n", "\n").replace('\r', '\n')) + END_OF_FILE;
    List<String> hashes = new ArrayList<>();
    Map<Long, Integer> seen = new HashMap<>();
    int start = 0;
    do {
      long hash = 0;
      for (int i = start; i < start + WINDOW; i++) {
        hash = hash * BASE + (i < text.length() ? text.charAt(i) : 0);
      }
      hashes.add(numbered(hash, seen));
      start = text.indexOf('\n', start) + 1;
    } while (start > 0);
    return hashes;
  }

  private static String numbered(long hash, Map<Long, Integer> seen) {
    int occurrence = seen.getOrDefault(hash, 0) + 1;
    seen.put(hash, occurrence);
    return Long.toHexString(hash) + ":" + occurrence;
  }

  private static String withoutBlanks(String text) {
    return text.replace(" ", "").replace("\t", "");
  }
}
