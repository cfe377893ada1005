package dev.saveproof.analyzer.traffic;

import dev.saveproof.analyzer.effect.Effect;
import java.util.List;

/** What one server may ask for in a minute, by default. */
public enum Budget {
  STANDARD_READ("standard reads", 60, 40),
  STANDARD_WRITE("standard writes", 60, 40),
  STANDARD_LIST("standard listings", 5, 2),
  STANDARD_REMOVE("standard removals", 60, 40),
  ORDERED_READ("ordered reads", 60, 40),
  ORDERED_WRITE("ordered writes", 30, 5),
  ORDERED_LIST("ordered listings", 5, 2),
  ORDERED_REMOVE("ordered removals", 30, 5),
  REMOVE_VERSION("version removals", 5, 2);

  private final String label;
  private final int base;
  private final int perPlayer;

  Budget(String label, int base, int perPlayer) {
    this.label = label;
    this.base = base;
    this.perPlayer = perPlayer;
  }

  public String label() {
    return label;
  }

  public int perMinute(int players) {
    return base + perPlayer * players;
  }

  /** Whether a sum of this form is one of the budgets, today's or the former {@code 60 + 10P}. */
  static boolean isFormula(double base, double perPlayer) {
    for (Budget budget : values()) {
      if (budget.base == base && budget.perPlayer == perPlayer) {
        return true;
      }
    }
    return base == 60 && perPlayer == 10;
  }

  /** The budgets that a request draws on. */
  public static List<Budget> of(Effect.Request request) {
    boolean isOrdered = request.addresses().get(0).isOrdered();
    Budget read = isOrdered ? ORDERED_READ : STANDARD_READ;
    Budget write = isOrdered ? ORDERED_WRITE : STANDARD_WRITE;
    return switch (request.operation()) {
      case GET, BATCH_GET, GET_VERSION, GET_VERSION_AT_TIME -> List.of(read);
      case SET, INCREMENT -> List.of(write);
      case UPDATE -> List.of(write, read);
      case REMOVE -> List.of(isOrdered ? ORDERED_REMOVE : STANDARD_REMOVE);
      case REMOVE_VERSION -> List.of(REMOVE_VERSION);
      case GET_SORTED -> List.of(ORDERED_LIST);
      case LIST_KEYS, LIST_VERSIONS, LIST_STORES -> List.of(STANDARD_LIST);
      case NEXT_PAGE -> List.of(); // As the call that made the pages, which is not known here.
    };
  }
}
