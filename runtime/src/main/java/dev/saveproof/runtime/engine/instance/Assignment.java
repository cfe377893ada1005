package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.engine.datatype.CFrame;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vector;
import org.jspecify.annotations.Nullable;

/** What {@code instance.Property = value} does. */
final class Assignment {
  private Assignment() {}

  /** A property that the table of classes lacks may be a new one, so it is simply kept. */
  static void assign(Instance target, @Nullable Member member, String key, @Nullable Object value) {
    String property = member == null ? key : member.name();
    switch (property) {
      case "Name" -> target.rename(text(target, value));
      case "Parent" -> {
        if (value != null && !(value instanceof Instance)) {
          throw mismatch(target, "Instance", value);
        }
        target.setParent((Instance) value);
      }
      case "Value" -> target.set(property, member == null ? value : coerce(target, member, value));
      default -> {
        target.set(property, value);
        propagate(target, property, value);
      }
    }
  }

  private static void propagate(Instance target, String property, @Nullable Object value) {
    if (value instanceof Boolean flag && target.className().equals("Script")) {
      if (property.equals("Enabled") || property.equals("Disabled")) {
        boolean isEnabled = flag == property.equals("Enabled");
        target.with("Enabled", isEnabled).with("Disabled", !isEnabled);
        target.server().scripts().reconsider(target);
      }
    } else if (value instanceof CFrame frame && property.equals("CFrame")) {
      target.with("Position", frame.position());
    } else if (value instanceof Vector position && property.equals("Position")) {
      target.with("CFrame", CFrame.at(position));
    } else if (property.equals("OnClose") && value instanceof LuauFunction callback) {
      target.server().shutdown().bind(callback);
    }
  }

  private static @Nullable Object coerce(Instance target, Member member, @Nullable Object value) {
    return switch (member.type()) {
      case "number" -> {
        Double number = Values.toNumber(value);
        double amount = number == null ? 0 : number;
        yield target.className().startsWith("Int") ? roundToLong(amount) : amount;
      }
      case "boolean" -> Values.isTruthy(value);
      case "string" -> text(target, value);
      default -> value;
    };
  }

  private static double roundToLong(double number) {
    double rounded = Math.copySign(Math.floor(Math.abs(number) + 0.5), number);
    return Math.abs(rounded) < 0x1p63 ? (double) (long) rounded : -0x1p63;
  }

  private static String text(Instance target, @Nullable Object value) {
    String text = value instanceof Placeholder gap ? gap.name() : Values.toStringOrNull(value);
    if (text == null) {
      throw mismatch(target, "string", value);
    }
    return text;
  }

  private static LuauError mismatch(Instance target, String expected, @Nullable Object value) {
    String actual = target.server().vm().typeName(value);
    return new LuauError("invalid argument #3 (" + expected + " expected, got " + actual + ")");
  }
}
