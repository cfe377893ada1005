package dev.saveproof.runtime.engine.datatype;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Vm;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** {@code DateTime}. Local time is UTC, and every format gives the ISO date. */
final class DateTime extends HostObject {
  private final long millis;

  private DateTime(double millis) {
    this.millis = (long) millis;
  }

  static Table library(Vm vm) {
    Table library = vm.newTable();
    library.define("now", args -> new DateTime(1000 * vm.host().unixTime()));
    library.define("fromUnixTimestamp", args -> new DateTime(1000 * args.number(0)));
    library.define("fromUnixTimestampMillis", args -> new DateTime(args.number(0)));
    library.define("fromIsoDate", args -> parse(args.string(0)));
    library.define("fromUniversalTime", DateTime::fromParts);
    library.define("fromLocalTime", DateTime::fromParts);
    return library.freeze();
  }

  private static @Nullable DateTime parse(String text) {
    try {
      return new DateTime((double) OffsetDateTime.parse(text).toInstant().toEpochMilli());
    } catch (DateTimeException | ArithmeticException malformed) {
      return null;
    }
  }

  private static DateTime fromParts(Args args) {
    try {
      LocalDateTime month =
          LocalDateTime.of(args.integer(0, 1970), 1, 1, 0, 0).plusMonths(args.integer(1, 1) - 1L);
      double seconds =
          86_400 * (args.number(2, 1) - 1)
              + 3600 * args.number(3, 0)
              + 60 * args.number(4, 0)
              + args.number(5, 0);
      return new DateTime(
          1000 * (month.toEpochSecond(ZoneOffset.UTC) + seconds) + args.number(6, 0));
    } catch (DateTimeException outOfRange) {
      throw new LuauError("the date is out of range");
    }
  }

  private Table parts(Vm vm) {
    OffsetDateTime time = Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC);
    Table parts = vm.newTable();
    parts.set("Year", time.getYear());
    parts.set("Month", time.getMonthValue());
    parts.set("Day", time.getDayOfMonth());
    parts.set("Hour", time.getHour());
    parts.set("Minute", time.getMinute());
    parts.set("Second", time.getSecond());
    parts.set("Millisecond", Math.floorMod(millis, 1000));
    return parts;
  }

  @Override
  public String typeName() {
    return "DateTime";
  }

  @Override
  public Object index(Vm vm, @Nullable Object key) {
    String name = vm.describe(key);
    long seconds = Math.floorDiv(millis, 1000);
    return switch (name) {
      case "UnixTimestamp" -> (double) seconds;
      case "UnixTimestampMillis" -> (double) millis;
      case "ToUniversalTime", "ToLocalTime" -> new HostFunction(name, args -> parts(vm));
      case "ToIsoDate", "FormatUniversalTime", "FormatLocalTime" ->
          new HostFunction(name, args -> Instant.ofEpochSecond(seconds).toString());
      default -> throw Datatypes.noMember(vm, key, "DateTime");
    };
  }

  @Override
  public boolean isEqualTo(Vm vm, HostObject other) {
    return other instanceof DateTime time && time.millis == millis;
  }

  @Override
  public String describe(Vm vm) {
    return Long.toString(millis);
  }
}
