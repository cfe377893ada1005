package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code os}: time from the host, in UTC and the C locale. */
final class OsLibrary {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final double LATEST = 3e16;

  private OsLibrary() {}

  static Library create() {
    return new Library()
        .function("clock", args -> args.vm().host().clock())
        .function("date", OsLibrary::date)
        .function("difftime", args -> (long) args.number(0) - (long) args.number(1, 0))
        .function("time", OsLibrary::time);
  }

  private static @Nullable Object time(Args args) {
    if (args.isNil(0)) {
      return Math.floor(args.vm().host().unixTime());
    }
    Table date = args.table(0);
    long seconds = field(date, "sec", 0) + 60 * field(date, "min", 0);
    seconds += 3600 * field(date, "hour", 12);
    long day = field(date, "day", -1);
    long months = field(date, "month", -1) - 1 + 12 * (field(date, "year", -1) - 1970);
    if (Math.abs(months) > Integer.MAX_VALUE) {
      return null;
    }
    long days = LocalDate.EPOCH.plusMonths(months).toEpochDay() + day - 1;
    seconds += days * SECONDS_PER_DAY;
    return days < 0 || seconds < 0 ? null : (Object) seconds;
  }

  private static long field(Table date, String name, int otherwise) {
    Double value = Values.toNumber(date.get(name));
    if (value == null && otherwise < 0) {
      throw new LuauError("field '" + name + "' missing in date table");
    }
    return value == null ? otherwise : value.intValue();
  }

  private static @Nullable Object date(Args args) {
    String format = args.string(0, "%c");
    double seconds = args.number(1, args.vm().host().unixTime());
    boolean universal = format.startsWith("!");
    if (!(Math.abs(seconds) < LATEST) || (seconds <= -1 && !universal)) {
      return null;
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond((long) seconds, 0, ZoneOffset.UTC);
    format = format.substring(universal ? 1 : 0);
    return format.equals("*t") ? fields(args.vm(), time) : format(args, format, time);
  }

  private static Table fields(Vm vm, LocalDateTime time) {
    Table fields = vm.newTable(0, 9);
    fields.set("sec", time.getSecond());
    fields.set("min", time.getMinute());
    fields.set("hour", time.getHour());
    fields.set("day", time.getDayOfMonth());
    fields.set("month", time.getMonthValue());
    fields.set("year", time.getYear());
    fields.set("wday", daysSinceSunday(time) + 1);
    fields.set("yday", time.getDayOfYear());
    fields.set("isdst", false);
    return fields;
  }

  private static String format(Args args, String format, LocalDateTime time) {
    args.vm().charge(format.length());
    Text text = new Text(args.vm());
    for (int at = 0; at < format.length(); at++) {
      if (format.charAt(at) == '%' && at + 1 < format.length()) {
        text.add(convert(args, format.charAt(++at), time));
      } else {
        text.add(format.charAt(at));
      }
    }
    return text.toString();
  }

  private static String convert(Args args, char specifier, LocalDateTime time) {
    return switch (specifier) {
      case 'a' -> capitalized(time.getDayOfWeek()).substring(0, 3);
      case 'A' -> capitalized(time.getDayOfWeek());
      case 'b' -> capitalized(time.getMonth()).substring(0, 3);
      case 'B' -> capitalized(time.getMonth());
      case 'c' -> {
        String day = (time.getDayOfMonth() < 10 ? " " : "") + time.getDayOfMonth();
        yield format(args, "%a %b " + day + " %X %Y", time);
      }
      case 'd' -> digits(time.getDayOfMonth(), 2);
      case 'H' -> digits(time.getHour(), 2);
      case 'I' -> digits((time.getHour() + 11) % 12 + 1, 2);
      case 'j' -> digits(time.getDayOfYear(), 3);
      case 'm' -> digits(time.getMonthValue(), 2);
      case 'M' -> digits(time.getMinute(), 2);
      case 'p' -> time.getHour() < 12 ? "AM" : "PM";
      case 'S' -> digits(time.getSecond(), 2);
      case 'U' -> digits((time.getDayOfYear() + 6 - daysSinceSunday(time)) / 7, 2);
      case 'w' -> digits(daysSinceSunday(time), 1);
      case 'W' -> digits((time.getDayOfYear() + 7 - time.getDayOfWeek().getValue()) / 7, 2);
      case 'x' -> format(args, "%m/%d/%y", time);
      case 'X' -> format(args, "%H:%M:%S", time);
      case 'y' -> digits(Math.floorMod(time.getYear(), 100), 2);
      case 'Y' -> digits(time.getYear(), 1);
      case 'z' -> "+0000";
      case 'Z' -> "UTC";
      case '%' -> "%";
      default -> throw args.error(0, "invalid conversion specifier");
    };
  }

  private static int daysSinceSunday(LocalDateTime time) {
    return time.getDayOfWeek().getValue() % 7;
  }

  private static String capitalized(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }

  private static String digits(int value, int width) {
    String digits = Integer.toString(value);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }
}
