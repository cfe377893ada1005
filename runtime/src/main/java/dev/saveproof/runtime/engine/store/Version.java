package dev.saveproof.runtime.engine.store;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One state of a key. Times are Unix milliseconds.
 *
 * @param value as {@link Serialization} makes it; null for a removal
 * @param earlier the last version of an earlier hour
 */
public record Version(
    long number,
    @Nullable Object value,
    double createdAt,
    double updatedAt,
    Labels labels,
    @Nullable Version earlier) {
  /** The user ids and metadata that are written along with a value. */
  public record Labels(List<Object> userIds, Object metadata) {
    public static final Labels NONE = new Labels(List.of(), List.of());

    /** Whether these lack the user ids or the metadata that older ones had. */
    boolean dropAnyOf(Labels old) {
      return (userIds.isEmpty() && !old.userIds.isEmpty())
          || (metadata.equals(NONE.metadata) && !old.metadata.equals(NONE.metadata));
    }
  }

  public Version labelled(Labels others) {
    return new Version(number, value, createdAt, updatedAt, others, earlier);
  }

  /** Sorts as the versions do. */
  String id() {
    return String.format("08DE%012X.%010d.01", (long) updatedAt, number);
  }

  /** This version and the ones that survive from before it, newest first. */
  List<Version> history() {
    return Stream.iterate(this, Objects::nonNull, Version::earlier).toList();
  }
}
