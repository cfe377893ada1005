package dev.saveproof.analyzer.platform;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A data store call that yields and can throw. */
public enum Operation {
  GET("GetAsync"),
  SET("SetAsync"),
  UPDATE("UpdateAsync"),
  INCREMENT("IncrementAsync"),
  REMOVE("RemoveAsync"),
  BATCH_GET("BatchGetAsync"),
  GET_SORTED("GetSortedAsync"),
  GET_VERSION("GetVersionAsync"),
  GET_VERSION_AT_TIME("GetVersionAtTimeAsync"),
  REMOVE_VERSION("RemoveVersionAsync"),
  LIST_KEYS("ListKeysAsync"),
  LIST_VERSIONS("ListVersionsAsync"),
  LIST_STORES("ListDataStoresAsync"),
  NEXT_PAGE("AdvanceToNextPageAsync");

  private static final Map<String, Operation> BY_METHOD = new HashMap<>();

  static {
    for (Operation operation : values()) {
      BY_METHOD.put(operation.method, operation);
    }
  }

  private final String method;

  Operation(String method) {
    this.method = method;
  }

  public static @Nullable Operation named(String method) {
    return BY_METHOD.get(method);
  }

  public String method() {
    return method;
  }

  /** Whether it returns a key's current value. */
  public boolean reads() {
    return this == GET || this == UPDATE;
  }

  /** Whether it can put a new value in place of a key's current one. */
  public boolean replaces() {
    return this == SET || this == UPDATE;
  }

  public boolean changesStore() {
    return replaces() || this == INCREMENT || this == REMOVE || this == REMOVE_VERSION;
  }

  public boolean returnsPages() {
    return this == GET_SORTED || this == LIST_KEYS || this == LIST_VERSIONS || this == LIST_STORES;
  }
}
