package dev.saveproof.game.place;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The framing of a binary file, which is checked from end to end before anything is unpacked. */
final class Chunks {
  static final String MAGIC = "<roblox!";
  private static final String SIGNATURE = "\211\377\r\n\032\n";
  private static final int FILE_HEADER_BYTES = 32;
  private static final int CHUNK_HEADER_BYTES = 16;

  /** A chunk that is stored as it is has a {@code packedLength} of 0. */
  record Chunk(String name, int start, int packedLength, int length) {}

  final List<Chunk> all = new ArrayList<>();
  private final byte[] file;
  private @Nullable Unpacker unpacker;

  Chunks(byte[] file, Limits limits) throws FormatException {
    this.file = file;
    Cursor data = new Cursor(file, 0, file.length);
    expect(data, FILE_HEADER_BYTES);
    data.skip(MAGIC.length());
    if (!data.string(SIGNATURE.length()).equals(SIGNATURE)) {
      throw FormatException.corrupt("its bytes were changed, as by treating it as text in Git");
    }
    if (!data.string(2).equals("\0\0")) {
      throw new FormatException("in a newer version of the binary format than saveproof knows");
    }
    data.skip(16);
    for (String name = ""; !name.equals("END\0"); ) {
      expect(data, CHUNK_HEADER_BYTES);
      name = data.string(4);
      long packedLength = data.u32();
      long length = data.u32();
      data.skip(4);
      limits.addBytes(length);
      long stored = packedLength == 0 ? length : packedLength;
      expect(data, stored);
      all.add(new Chunk(name, data.skip(stored), (int) packedLength, (int) length));
    }
  }

  private static void expect(Cursor data, long length) throws FormatException {
    if (data.remaining() < length) {
      throw FormatException.truncated();
    }
  }

  /** The chunk's data, which lasts until the next chunk is opened. */
  Cursor open(Chunk chunk) throws FormatException {
    if (chunk.packedLength == 0) {
      return new Cursor(file, chunk.start, chunk.start + chunk.length);
    }
    unpacker = unpacker == null ? new Unpacker(file) : unpacker;
    return new Cursor(unpacker.unpack(chunk), 0, chunk.length);
  }
}
