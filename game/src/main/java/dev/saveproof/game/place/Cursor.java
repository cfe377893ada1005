package dev.saveproof.game.place;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Reads the numbers and strings of Roblox's binary formats, and never past the end. */
final class Cursor {
  private final byte[] bytes;
  private final int end;
  private int at;

  Cursor(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
  }

  int remaining() {
    return end - at;
  }

  /** Passes over some bytes, and says where they began. */
  int skip(long count) throws FormatException {
    if (count > remaining()) {
      throw FormatException.corrupt("a length reaches past the end of its data");
    }
    int start = at;
    at += (int) count;
    return start;
  }

  int u8() throws FormatException {
    return bytes[skip(1)] & 0xff;
  }

  long u32() throws FormatException {
    return littleEndian(4);
  }

  double f64() throws FormatException {
    return Double.longBitsToDouble(littleEndian(8));
  }

  private long littleEndian(int width) throws FormatException {
    int start = skip(width);
    long value = 0;
    for (int i = width - 1; i >= 0; i--) {
      value = value << 8 | (bytes[start + i] & 0xff);
    }
    return value;
  }

  String string() throws FormatException {
    return string(u32());
  }

  String string(long length) throws FormatException {
    return new String(bytes, skip(length), (int) length, ISO_8859_1);
  }

  /** Big-endian numbers, stored as all their first bytes, then all their second, and so on. */
  long[] interleaved(long count, int width) throws FormatException {
    int next = skip(count * width);
    long[] values = new long[(int) count];
    for (int place = 0; place < width; place++) {
      for (int i = 0; i < values.length; i++) {
        values[i] = values[i] << 8 | (bytes[next++] & 0xff);
      }
    }
    return values;
  }

  /** Each is stored as its difference from the one before. */
  long[] referents(long count) throws FormatException {
    long[] values = interleaved(count, 4);
    int referent = 0;
    for (int i = 0; i < values.length; i++) {
      referent += (int) signed(values[i]);
      values[i] = referent;
    }
    return values;
  }

  /** The sign is kept in the lowest bit. */
  static long signed(long stored) {
    return (stored >>> 1) ^ -(stored & 1);
  }
}
