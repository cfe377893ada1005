package dev.saveproof.runtime.vm.compiler;

/** The hash by which Luau places a string in a table, and so orders its iteration. */
public final class StringHash {
  private static final int TAIL = 32;

  private StringHash() {}

  public static int of(String text) {
    int hash = text.length();
    int start = 0;
    int a = 0;
    int b = 0;
    for (; text.length() - start >= TAIL; start += 12) {
      hash += word(text, start + 8);
      a = ((a + word(text, start)) ^ hash) - Integer.rotateRight(hash, 14);
      b = ((b + word(text, start + 4)) ^ a) - Integer.rotateRight(a, 11);
      hash = (hash ^ b) - Integer.rotateRight(b, 25);
    }
    for (int at = text.length() - 1; at >= start; at--) {
      hash ^= (hash << 5) + (hash >>> 2) + text.charAt(at);
    }
    return hash;
  }

  private static int word(String text, int at) {
    return text.charAt(at)
        | text.charAt(at + 1) << 8
        | text.charAt(at + 2) << 16
        | text.charAt(at + 3) << 24;
  }
}
