package dev.saveproof.game.place;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.game.GameNode.Datatype;
import java.util.LinkedHashMap;
import java.util.Map;

/** The blob in which both formats keep an instance's attributes. */
final class Attributes {
  private Attributes() {}

  /** Values have no length, so an unknown type or a fault hides those that follow it. */
  static Map<String, Object> in(String blob) {
    Cursor data = new Cursor(blob.getBytes(ISO_8859_1), 0, blob.length());
    Map<String, Object> attributes = new LinkedHashMap<>();
    try {
      for (long left = data.u32(); left > 0; left--) {
        attributes.put(data.string(), value(data));
      }
      return attributes;
    } catch (FormatException e) {
      return attributes;
    }
  }

  private static Object value(Cursor data) throws FormatException {
    return switch (data.u8()) {
      case 0x02 -> data.string();
      case 0x03 -> data.u8() != 0;
      case 0x04 -> (double) (int) data.u32();
      case 0x05 -> (double) Float.intBitsToFloat((int) data.u32());
      case 0x06 -> data.f64();
      case 0x09 -> skipped("UDim", data, 8);
      case 0x0a -> skipped("UDim2", data, 16);
      case 0x0e -> skipped("BrickColor", data, 4);
      case 0x0f -> skipped("Color3", data, 12);
      case 0x10 -> skipped("Vector2", data, 8);
      case 0x11 -> skipped("Vector3", data, 12);
      case 0x14 -> {
        data.skip(12);
        yield skipped("CFrame", data, data.u8() == 0 ? 36 : 0);
      }
      case 0x15 -> skipped("EnumItem", data, data.u32() + 4);
      case 0x17 -> skipped("NumberSequence", data, data.u32() * 12);
      case 0x19 -> skipped("ColorSequence", data, data.u32() * 20);
      case 0x1b -> skipped("NumberRange", data, 8);
      case 0x1c -> skipped("Rect", data, 16);
      case 0x21 -> {
        data.skip(3);
        data.skip(data.u32());
        yield skipped("Font", data, data.u32());
      }
      default -> throw FormatException.corrupt("an attribute has an unknown type");
    };
  }

  private static Datatype skipped(String type, Cursor data, long length) throws FormatException {
    data.skip(length);
    return new Datatype(type);
  }
}
