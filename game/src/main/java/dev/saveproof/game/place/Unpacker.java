package dev.saveproof.game.place;

import dev.saveproof.game.place.Chunks.Chunk;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Unpacks LZ4 and zstd chunks into one buffer, which grows only for a length that proves true. */
final class Unpacker {
  private static final byte[] ZSTD_MAGIC = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd};
  private static final int LZ4_MIN_MATCH = 4;

  private final byte[] file;
  private byte[] buffer = new byte[1 << 16];
  private @Nullable ZstdDecompressor zstd;

  Unpacker(byte[] file) {
    this.file = file;
  }

  byte[] unpack(Chunk chunk) throws FormatException {
    boolean isZstd =
        chunk.packedLength() >= 4
            && Arrays.equals(file, chunk.start(), chunk.start() + 4, ZSTD_MAGIC, 0, 4);
    try {
      if (chunk.length() > buffer.length) {
        confirm(chunk, isZstd ? measureZstd(chunk) : measureLz4(chunk));
        buffer = new byte[chunk.length()];
      }
      confirm(chunk, isZstd ? unpackZstd(chunk) : unpackLz4(chunk));
      return buffer;
    } catch (IOException | RuntimeException e) {
      // The library has no one exception for bad data.
      throw FormatException.corrupt("the data at byte " + chunk.start() + " does not unpack");
    }
  }

  private static void confirm(Chunk chunk, long length) throws FormatException {
    if (length != chunk.length()) {
      throw FormatException.corrupt(
          "the data at byte " + chunk.start() + " is not as long as it claims");
    }
  }

  private int unpackLz4(Chunk chunk) {
    return new Lz4Decompressor()
        .decompress(file, chunk.start(), chunk.packedLength(), buffer, 0, chunk.length());
  }

  private int unpackZstd(Chunk chunk) {
    zstd = zstd == null ? new ZstdDecompressor() : zstd;
    return zstd.decompress(file, chunk.start(), chunk.packedLength(), buffer, 0, chunk.length());
  }

  private long measureZstd(Chunk chunk) throws IOException {
    try (InputStream data =
        new ZstdInputStream(new ByteArrayInputStream(file, chunk.start(), chunk.packedLength()))) {
      long length = 0;
      for (int read = 0; read >= 0 && length <= chunk.length(); read = data.read(buffer)) {
        length += read;
      }
      return length;
    }
  }

  /** A block is runs of literal bytes, each but the last followed by a copy of earlier ones. */
  private long measureLz4(Chunk chunk) throws FormatException {
    Cursor data = new Cursor(file, chunk.start(), chunk.start() + chunk.packedLength());
    long length = 0;
    while (data.remaining() > 0) {
      int token = data.u8();
      long literals = runLength(token >> 4, data);
      data.skip(literals);
      length += literals;
      if (data.remaining() > 0) {
        data.skip(2);
        length += runLength(token & 15, data) + LZ4_MIN_MATCH;
      }
    }
    return length;
  }

  private static long runLength(int nibble, Cursor data) throws FormatException {
    long length = nibble;
    for (boolean goesOn = nibble == 15; goesOn; ) {
      int more = data.u8();
      length += more;
      goesOn = more == 255;
    }
    return length;
  }
}
