package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.vm.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value with its labels, checked against everything for which Roblox refuses a write. */
record Payload(Object value, Version.Labels labels) {
  private static final int MAX_VALUE_BYTES = 4_194_304;
  private static final int MAX_METADATA_BYTES = 300;
  private static final int MAX_USER_IDS = 4;

  /** Throws {@link Serialization.Refusal} with Roblox's error code. */
  static Payload of(
      Store store, @Nullable Object value, @Nullable Object userIds, @Nullable Object metadata) {
    Server server = store.server();
    Object stored = Serialization.forStore(server, value);
    if (store.base().isOrdered() && stored != Serialization.Unknown.VALUE && !isInteger(stored)) {
      throw new Serialization.Refusal(
          "103: "
              + (stored instanceof Double ? "double" : Values.type(value))
              + " is not allowed in data stores.");
    } else if (Json.length(stored) > MAX_VALUE_BYTES) {
      throw new Serialization.Refusal("105: Serialized value exceeds 4MB limit.");
    }
    return new Payload(stored, labels(server, userIds, metadata));
  }

  static boolean isInteger(@Nullable Object value) {
    return value instanceof Double number && number == Math.rint(number) && Double.isFinite(number);
  }

  static Version.Labels labels(Server server, @Nullable Object userIds, @Nullable Object metadata) {
    Object ids = userIds == null ? List.of() : Serialization.forStore(server, userIds);
    Object notes = metadata == null ? List.of() : Serialization.forStore(server, metadata);
    if (!(ids instanceof List<?> list)
        || !list.stream().allMatch(Payload::isInteger)
        || !(notes instanceof Map || notes instanceof List)) {
      throw new Serialization.Refusal("513: Attribute userId or metadata format is invalid.");
    } else if (list.size() > MAX_USER_IDS) {
      throw new Serialization.Refusal("512: UserID size exceeds limit of 4.");
    } else if (Json.length(notes) > MAX_METADATA_BYTES) {
      throw new Serialization.Refusal("511: Metadata attribute size exceeds 300 bytes limit.");
    }
    return new Version.Labels(List.copyOf(list), notes);
  }
}
