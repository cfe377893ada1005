package dev.saveproof.runtime.engine.store;

import java.util.List;
import java.util.stream.Stream;

/** The request budgets, with how many requests a minute each allows. */
enum Budget {
  STANDARD_READ("StandardRead", 60, 40, 40),
  STANDARD_WRITE("StandardWrite", 60, 40, 20),
  STANDARD_LIST("StandardList", 5, 2, 2),
  STANDARD_REMOVE("StandardRemove", 60, 40, 40),
  ORDERED_READ("OrderedRead", 60, 40, 40),
  ORDERED_WRITE("OrderedWrite", 30, 5, 20),
  ORDERED_LIST("OrderedList", 5, 2, 2),
  ORDERED_REMOVE("OrderedRemove", 30, 5, 40),
  REMOVE_VERSION("RemoveVersionAsync", 5, 2, 40);

  private static final double EXPERIENCE_BASE = 300;

  final String title;
  final int base;
  final int perPlayer;
  private final int perUser;

  Budget(String title, int base, int perPlayer, int perUser) {
    this.title = title;
    this.base = base;
    this.perPlayer = perPlayer;
    this.perUser = perUser;
  }

  double perExperience(int users) {
    return EXPERIENCE_BASE + perUser * users;
  }

  /** What a server has when it starts. */
  int initial() {
    return this == STANDARD_READ || this == STANDARD_WRITE ? 100 : base;
  }

  static List<Budget> chargedFor(Request.Call call, boolean isOrdered) {
    Budget read = isOrdered ? ORDERED_READ : STANDARD_READ;
    Budget write = isOrdered ? ORDERED_WRITE : STANDARD_WRITE;
    return switch (call) {
      case GET, GET_VERSION -> List.of(read);
      case SET, INCREMENT -> List.of(write);
      case UPDATE -> List.of(read, write);
      case LIST -> List.of(isOrdered ? ORDERED_LIST : STANDARD_LIST);
      case REMOVE -> List.of(isOrdered ? ORDERED_REMOVE : STANDARD_REMOVE);
      case REMOVE_VERSION -> List.of(REMOVE_VERSION);
    };
  }

  /** The budgets behind an item of {@code Enum.DataStoreRequestType}. */
  static List<Budget> named(String requestType) {
    return switch (requestType) {
      case "GetAsync", "GetVersionAsync", "OnUpdate" -> List.of(STANDARD_READ);
      case "SetIncrementAsync" -> List.of(STANDARD_WRITE);
      case "UpdateAsync" -> List.of(STANDARD_READ, STANDARD_WRITE);
      case "GetSortedAsync" -> List.of(ORDERED_LIST);
      case "SetIncrementSortedAsync" -> List.of(ORDERED_WRITE);
      case "ListAsync" -> List.of(STANDARD_LIST);
      default -> Stream.of(values()).filter(budget -> budget.title.equals(requestType)).toList();
    };
  }
}
