package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Stage;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A developer product, and what buying it does to a save.
 *
 * @param goods the number, flag or list that it adds to
 * @param isSlow whether the handler waits for the next autosave before it answers
 * @param counters the witnesses that it changes and time alone does not. Experience that turns into
 *     levels changes two, and a second purchase may show in either
 */
record Product(double id, Field goods, double amount, boolean isSlow, List<Field> counters) {
  private static final int MAX_DRIFTS = 8;

  String trialId() {
    return "product-" + (long) id;
  }

  /** Whether a few visits without it move the goods much less than it does. */
  boolean standsOut(Knowledge knowledge) {
    return knowledge.witnesses().stream()
        .noneMatch(
            witness ->
                witness.field().equals(goods) && Math.abs(witness.drift()) * MAX_DRIFTS > amount);
  }

  /** How much of the goods the first user has stored. */
  double stored(Stage stage) {
    return stored(stage, goods);
  }

  static double stored(Stage stage, Field field) {
    return measure(field.valueFor(User.FIRST, stage.world().backend()));
  }

  /** A number itself, 1 for true, or how many entries a table has. */
  static double measure(@Nullable Object value) {
    if (value instanceof Double number) {
      return number;
    } else if (value instanceof List<?> items) {
      return items.size();
    } else if (value instanceof Map<?, ?> entries) {
      return entries.size();
    }
    return Boolean.TRUE.equals(value) ? 1 : 0;
  }
}
