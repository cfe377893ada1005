package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.stage.Witness;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses which fields of a save to mark, and with what. */
final class Marks {
  private static final int MAX_PER_KEY = 120;
  private static final double FIRST_LARGE = 75_066;
  private static final double SPACING = 1_013;

  /** From here up a number is a timestamp or an id. */
  private static final double LARGEST_COUNT = 1e8;

  /** Bookkeeping, which is not the player's progress and which steers the game's own checks. */
  private static final Set<String> BOOKKEEPING =
      Words.vocabulary(
          "version ver v schema format migration revision rev timestamp stamp date day week month season period last at id uid seed expires expiry expire until nonce checksum hash ban banned loaded loading saving online active dirty");

  private static final Set<String> BOOKKEEPING_TABLES =
      Words.vocabulary("lock locked lease session meta metadata job owner update");

  /** What games use as an index, an exponent or a rate, where a large number would do harm. */
  private static final Set<String> SMALL =
      Words.vocabulary(
          "level lvl lv rank stage tier rebirth prestige slot wave floor index multiplier mult multi rate speed power per zone world checkpoint upgrade volume vol streak size luck step");

  private static final Set<String> WEALTH =
      Words.vocabulary("coin cash money gold gem credit point token balance currency");

  private double nextLarge = FIRST_LARGE;
  private int smallCount;

  static boolean mayMark(String name) {
    return !Words.hasAny(name, BOOKKEEPING) && !Words.hasAny(name, BOOKKEEPING_TABLES);
  }

  static boolean mayMark(Field field) {
    boolean isNamed = field.path().stream().anyMatch(String.class::isInstance);
    return isNamed
        ? mayMark(field.name()) && !Words.hasAny(field.text(), BOOKKEEPING_TABLES)
        : !Words.hasAny(
            field.key().storeText() + " " + field.key().keyText(),
            Set.of("lock", "lease", "ban", "banned", "version"));
  }

  /** The numbers and flags worth marking, with their values: the most telling first. */
  static Map<Field, Object> candidates(SaveKey key, @Nullable Object save) {
    Map<Field, Object> candidates = new LinkedHashMap<>();
    if (!(key.isSeries() && key.address().isOrdered())) {
      Leaves.of(key, save).entrySet().stream()
          .filter(
              leaf ->
                  leaf.getValue() instanceof Boolean
                      || (leaf.getValue() instanceof Double number
                          && Math.abs(number) < LARGEST_COUNT))
          .filter(leaf -> mayMark(leaf.getKey()))
          .sorted(
              Comparator.comparing(
                      (Map.Entry<Field, Object> leaf) -> rank(leaf.getKey(), leaf.getValue()))
                  .thenComparing(leaf -> leaf.getKey().text()))
          .limit(MAX_PER_KEY)
          .forEach(leaf -> candidates.put(leaf.getKey(), leaf.getValue()));
    }
    return candidates;
  }

  private static int rank(Field field, Object value) {
    int kind =
        value instanceof Boolean
            ? 3
            : isSmall(field) ? 2 : Words.hasAny(field.name(), WEALTH) ? 0 : 1;
    return 1000 * kind + 10 * field.path().size() + Math.min(9, Words.of(field.name()).size());
  }

  static boolean isSmall(Field field) {
    return Words.hasAny(field.text(), SMALL);
  }

  static boolean isWealth(Field field) {
    return Words.hasAny(field.name(), WEALTH);
  }

  /** The mark that suits a field best. */
  Witness usual(Field field, Object fresh) {
    if (fresh instanceof Boolean flag) {
      return new Witness(field, !flag, fresh, 0);
    }
    return isSmall(field) ? small(field, fresh) : large(field, fresh);
  }

  Witness large(Field field, @Nullable Object fresh) {
    double base =
        fresh instanceof Double number && number >= Witness.LARGE ? Math.floor(number) : 0;
    nextLarge += SPACING;
    return new Witness(field, base + nextLarge - SPACING, fresh, 0);
  }

  /** A little more than a new player has. */
  Witness small(Field field, Object fresh) {
    return new Witness(
        field,
        (fresh instanceof Double number ? Math.max(0, Math.floor(number)) : 0)
            + 2
            + smallCount++ % 2,
        fresh,
        0);
  }
}
