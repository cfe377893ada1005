package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Walker;
import java.util.Map;

/** The answers of calls about time, when the time is known. */
final class Clock {
  private Clock() {}

  /**
   * @param now Unix seconds, or NaN
   */
  static Values answer(Walker walker, double now, Call call, Values results) {
    Values arguments = call.arguments();
    return switch (call.name()) {
      case "os.time" -> arguments.size() == 0 ? exactly(now, results) : results;
      case "tick", "GetServerTimeNow" -> exactly(now, results);
      case "DateTime.now" ->
          Values.of(
              walker.newTable(
                  call.site(),
                  Map.of(
                      "UnixTimestamp", exactly(now, results).first(),
                      "UnixTimestampMillis", exactly(now * 1000, results).first())));
      case "os.difftime" ->
          exactly(arguments.first().number() - arguments.get(1).number(), results);
      case "math.abs" -> exactly(Math.abs(arguments.first().number()), results);
      default -> results;
    };
  }

  /** A call's results as one number, unless that is NaN. */
  static Values exactly(double number, Values results) {
    return Double.isNaN(number) ? results : Values.of(Value.of(number).marked(results.marks()));
  }
}
