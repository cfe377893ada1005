package dev.saveproof.game.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds many phrases in one pass that looks at half of the bytes. Any occurrence of a phrase covers
 * one of the four-byte samples taken every eight bytes, so only the samples are looked up.
 */
final class PhraseSearch {
  private static final int STRIDE = 8;
  private static final int SAMPLE = 4;
  private static final int TABLE_BITS = 13;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Candidate(String phrase, byte[] bytes, int offset, @Nullable Candidate next) {}

  private final @Nullable Candidate[] table = new Candidate[1 << TABLE_BITS];

  PhraseSearch(List<String> phrases) {
    for (String phrase : phrases) {
      byte[] bytes = phrase.getBytes(ISO_8859_1);
      if (bytes.length < STRIDE + SAMPLE - 1) {
        throw new IllegalArgumentException("too short to be found: " + phrase);
      }
      for (int offset = 0; offset < STRIDE; offset++) {
        int slot = slot(bytes, offset);
        table[slot] = new Candidate(phrase, bytes, offset, table[slot]);
      }
    }
  }

  Set<String> findIn(byte[] text) {
    Set<String> found = new HashSet<>();
    for (int at = 0; at + SAMPLE <= text.length; at += STRIDE) {
      for (Candidate c = table[slot(text, at)]; c != null; c = c.next) {
        int start = at - c.offset;
        int end = start + c.bytes.length;
        if (start >= 0
            && end <= text.length
            && text[end - 1] == c.bytes[c.bytes.length - 1]
            && Arrays.equals(text, start, end, c.bytes, 0, c.bytes.length)) {
          found.add(c.phrase);
        }
      }
    }
    return found;
  }

  private static int slot(byte[] bytes, int at) {
    int sample = bytes[at] << 24 ^ bytes[at + 1] << 16 ^ bytes[at + 2] << 8 ^ bytes[at + 3];
    return (sample * 0x9E3779B1) >>> (Integer.SIZE - TABLE_BITS);
  }
}
