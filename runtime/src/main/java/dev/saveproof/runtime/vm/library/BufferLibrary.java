package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Buffer;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Values;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** {@code buffer}. */
final class BufferLibrary {
  private BufferLibrary() {}

  static Library create() {
    Library library =
        new Library()
            .function("create", BufferLibrary::createBuffer)
            .function("fromstring", BufferLibrary::fromString)
            .function("tostring", args -> text(args, bytes(args, 0), 0, bytes(args, 0).length))
            .function("readf32", args -> Float.intBitsToFloat((int) read(args, 4)))
            .function("readf64", args -> Double.longBitsToDouble(read(args, 8)))
            .function(
                "writef32", args -> write(args, 4, Float.floatToRawIntBits((float) args.number(2))))
            .function(
                "writef64", args -> write(args, 8, Double.doubleToRawLongBits(args.number(2))))
            .function("readstring", BufferLibrary::readString)
            .function("writestring", BufferLibrary::writeString)
            .function("len", args -> bytes(args, 0).length)
            .function("copy", BufferLibrary::copy)
            .function("fill", BufferLibrary::fill)
            .function("readbits", BufferLibrary::readBits)
            .function("writebits", BufferLibrary::writeBits);
    for (int size : new int[] {1, 2, 4}) {
      int unused = Long.SIZE - 8 * size;
      HostFunction.Body write = args -> write(args, size, Library.int64(args, 2));
      library
          .function(("readi" + 8 * size).intern(), args -> read(args, size) << unused >> unused)
          .function(("readu" + 8 * size).intern(), args -> read(args, size))
          .function(("writei" + 8 * size).intern(), write)
          .function(("writeu" + 8 * size).intern(), write);
    }
    return library;
  }

  private static byte[] bytes(Args args, int index) {
    return args.object(index, Buffer.class, "buffer").bytes();
  }

  private static void checkRange(byte[] bytes, long offset, long size) {
    if (offset < 0 || size < 0 || offset > bytes.length - size) {
      throw new LuauError("buffer access out of bounds");
    }
  }

  private static long load(byte[] bytes, int offset, int size) {
    checkRange(bytes, offset, size);
    long bits = 0;
    for (int i = size - 1; i >= 0; i--) {
      bits = (bits << 8) | (bytes[offset + i] & 0xff);
    }
    return bits;
  }

  private static Object store(byte[] bytes, int offset, int size, long bits) {
    checkRange(bytes, offset, size);
    for (int i = 0; i < size; i++) {
      bytes[offset + i] = (byte) (bits >> (8 * i));
    }
    return Values.NONE;
  }

  private static long read(Args args, int size) {
    return load(bytes(args, 0), args.integer(1), size);
  }

  private static Object write(Args args, int size, long bits) {
    return store(bytes(args, 0), args.integer(1), size, bits);
  }

  private static Object createBuffer(Args args) {
    int size = args.integer(0);
    Library.check(args, size >= 0, 0, "size");
    if (size > Text.MAX_LENGTH) {
      throw LuauError.of("memory allocation error: block too big");
    }
    return args.vm().newBuffer(size);
  }

  private static Object fromString(Args args) {
    String text = args.string(0);
    Buffer buffer = args.vm().newBuffer(text.length());
    copyText(text, text.length(), buffer.bytes(), 0);
    return buffer;
  }

  private static void copyText(String text, int count, byte[] bytes, int offset) {
    checkRange(bytes, offset, count);
    byte[] source = text.substring(0, count).getBytes(StandardCharsets.ISO_8859_1);
    System.arraycopy(source, 0, bytes, offset, count);
  }

  private static String text(Args args, byte[] bytes, int offset, int size) {
    checkRange(bytes, offset, size);
    args.vm().allocate(size);
    return new String(bytes, offset, size, StandardCharsets.ISO_8859_1);
  }

  private static Object readString(Args args) {
    byte[] bytes = bytes(args, 0);
    int offset = args.integer(1);
    Library.check(args, args.integer(2) >= 0, 2, "size");
    return text(args, bytes, offset, args.integer(2));
  }

  private static Object writeString(Args args) {
    byte[] bytes = bytes(args, 0);
    int offset = args.integer(1);
    String text = args.string(2);
    int count = args.integer(3, text.length());
    Library.check(args, count >= 0, 3, "count");
    if (count > text.length()) {
      throw new LuauError("string length overflow");
    }
    args.vm().charge(count >> 7);
    copyText(text, count, bytes, offset);
    return Values.NONE;
  }

  private static Object copy(Args args) {
    byte[] target = bytes(args, 0);
    int to = args.integer(1);
    byte[] source = bytes(args, 2);
    int from = args.integer(3, 0);
    int size = args.integer(4, source.length - from);
    checkRange(source, from, size);
    checkRange(target, to, size);
    args.vm().charge(size >> 8);
    System.arraycopy(source, from, target, to, size);
    return Values.NONE;
  }

  private static Object fill(Args args) {
    byte[] bytes = bytes(args, 0);
    int offset = args.integer(1);
    byte value = (byte) Library.int64(args, 2);
    int size = args.integer(3, bytes.length - offset);
    checkRange(bytes, offset, size);
    args.vm().charge(size >> 8);
    Arrays.fill(bytes, offset, offset + size, value);
    return Values.NONE;
  }

  /** The whole bytes around a run of bits, and the run's mask within them. */
  @SuppressWarnings("ArrayRecordComponent")
  private record BitField(byte[] bytes, int offset, int size, int shift, long mask) {
    static BitField of(Args args) {
      byte[] bytes = BufferLibrary.bytes(args, 0);
      long first = Library.int64(args, 1);
      int count = args.integer(2);
      if (first >= 0 && (count < 0 || count > Integer.SIZE)) {
        throw new LuauError("bit count is out of range of [0; 32]");
      }
      int shift = (int) (first & 7);
      int size = (shift + count + 7) / 8;
      checkRange(bytes, first >> 3, size);
      return new BitField(bytes, (int) (first >> 3), size, shift, ((1L << count) - 1) << shift);
    }
  }

  private static Object readBits(Args args) {
    BitField field = BitField.of(args);
    return (load(field.bytes, field.offset, field.size) & field.mask) >>> field.shift;
  }

  private static Object writeBits(Args args) {
    long value = Library.int64(args, 3);
    BitField field = BitField.of(args);
    long kept = load(field.bytes, field.offset, field.size) & ~field.mask;
    long written = value << field.shift & field.mask;
    return store(field.bytes, field.offset, field.size, kept | written);
  }
}
