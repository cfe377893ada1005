package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import java.util.ArrayList;
import java.util.List;

/** {@code string.pack}, {@code string.unpack} and {@code string.packsize}. */
final class StringPack {
  private StringPack() {}

  static Object size(Args args) {
    PackFormat field = new PackFormat(args);
    long total = 0;
    while (field.next(total)) {
      boolean varies =
          field.kind == PackFormat.Kind.COUNTED_STRING
              || field.kind == PackFormat.Kind.TERMINATED_STRING;
      Library.check(args, !varies, 0, "variable-length format");
      total += field.padding + field.size;
      Library.check(args, total <= Text.MAX_LENGTH, 0, "format result too large");
    }
    return total;
  }

  static Object pack(Args args) {
    PackFormat field = new PackFormat(args);
    Text out = new Text(args.vm());
    int argument = 0;
    while (field.next(out.length())) {
      out.repeat('\0', field.padding);
      if (field.kind == PackFormat.Kind.NOTHING) {
        out.repeat('\0', field.size);
      } else {
        packValue(args, ++argument, field, out);
      }
    }
    return out.toString();
  }

  private static void packValue(Args args, int index, PackFormat field, Text out) {
    int spareBits = Math.max(0, Long.SIZE - 8 * field.size);
    switch (field.kind) {
      case SIGNED -> {
        long value = Library.int64(args, index);
        Library.check(args, value << spareBits >> spareBits == value, index, "integer overflow");
        write(out, field, value, value < 0);
      }
      case UNSIGNED -> {
        long value = Library.int64(args, index);
        Library.check(args, value << spareBits >>> spareBits == value, index, "unsigned overflow");
        write(out, field, value, false);
      }
      case FLOAT -> {
        double value = args.number(index);
        long bits =
            field.size == 4
                ? Float.floatToRawIntBits((float) value)
                : Double.doubleToRawLongBits(value);
        write(out, field, bits, false);
      }
      case FIXED_STRING -> {
        String text = args.string(index);
        Library.check(args, text.length() <= field.size, index, "string longer than given size");
        out.add(text).repeat('\0', field.size - text.length());
      }
      case COUNTED_STRING -> {
        String text = args.string(index);
        boolean fits = Long.numberOfLeadingZeros(text.length()) >= spareBits;
        Library.check(args, fits, index, "string length does not fit in given size");
        write(out, field, text.length(), false);
        out.add(text);
      }
      default -> {
        String text = args.string(index);
        Library.check(args, text.indexOf(0) < 0, index, "string contains zeros");
        out.add(text).add('\0');
      }
    }
  }

  private static void write(Text out, PackFormat field, long bits, boolean negative) {
    for (int i = 0; i < field.size; i++) {
      int place = field.littleEndian ? i : field.size - 1 - i;
      out.add((char) (place < Long.BYTES ? (bits >> (8 * place)) & 0xff : negative ? 0xff : 0));
    }
  }

  static Object unpack(Args args) {
    PackFormat field = new PackFormat(args);
    String data = args.string(1);
    int at = Math.max(1, Library.position(args.integer(2, 1), data.length())) - 1;
    Library.check(args, at <= data.length(), 2, "initial position out of string");
    List<Object> values = new ArrayList<>();
    while (field.next(at)) {
      at += field.padding;
      Library.check(args, field.size <= data.length() - at, 1, "data string too short");
      if (values.size() >= Library.MAX_RESULTS) {
        throw new LuauError("stack overflow (too many results)");
      }
      int end = at + field.size;
      switch (field.kind) {
        case SIGNED, UNSIGNED -> values.add(readInteger(data, at, field));
        case FLOAT -> {
          long bits = read(data, at, field);
          values.add(
              field.size == 4 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits));
        }
        case FIXED_STRING -> values.add(data.substring(at, end));
        case COUNTED_STRING -> {
          long length = read(data, at, field);
          Library.check(
              args, length >= 0 && length <= data.length() - end, 1, "data string too short");
          values.add(data.substring(end, end + (int) length));
          end += (int) length;
        }
        case TERMINATED_STRING -> {
          end = data.indexOf(0, at) + 1;
          Library.check(args, end > 0, 1, "unfinished string for format 'z'");
          values.add(data.substring(at, end - 1));
        }
        case NOTHING -> {}
      }
      args.vm().charge((end - at) >> 7);
      at = end;
    }
    values.add(at + 1);
    return values.toArray();
  }

  private static double readInteger(String data, int at, PackFormat field) {
    long bits = read(data, at, field);
    boolean highest = field.kind == PackFormat.Kind.UNSIGNED && bits < 0;
    return highest ? 2.0 * (double) (bits >>> 1 | (bits & 1)) : (double) bits;
  }

  private static long read(String data, int at, PackFormat field) {
    boolean signed = field.kind == PackFormat.Kind.SIGNED;
    long bits = 0;
    for (int place = 0; place < field.size; place++) {
      long value = data.charAt(at + (field.littleEndian ? place : field.size - 1 - place));
      if (place < Long.BYTES) {
        bits |= value << (8 * place);
      } else if (value != (signed && bits < 0 ? 0xff : 0)) {
        throw new LuauError(field.size + "-byte integer does not fit into Lua Integer");
      }
    }
    int spareBits = Math.max(0, Long.SIZE - 8 * field.size);
    return signed ? bits << spareBits >> spareBits : bits;
  }
}
