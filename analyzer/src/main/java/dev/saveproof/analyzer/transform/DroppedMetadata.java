package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A transform that clears what another write keeps with the same key.
 *
 * @param exits the returns that leave it out
 * @param source the write that gives it
 */
public record DroppedMetadata(
    Transform transform,
    List<Exit> exits,
    Effect.Request source,
    boolean dropsUserIds,
    boolean dropsMetadata) {
  static @Nullable DroppedMetadata of(
      Transform transform,
      List<Exit> exits,
      Effect.@Nullable Request withIds,
      Effect.@Nullable Request withMetadata) {
    Map<Site, Exit> dropping = new LinkedHashMap<>();
    boolean dropsIds = false;
    boolean dropsMetadata = false;
    for (Exit exit : exits) {
      boolean lacksIds = withIds != null && !exit.canHaveUserIds();
      boolean lacksMetadata = withMetadata != null && !exit.canHaveMetadata();
      if (lacksIds || lacksMetadata) {
        dropping.putIfAbsent(exit.statement(), exit);
      }
      dropsIds |= lacksIds;
      dropsMetadata |= lacksMetadata;
    }
    Effect.Request source = dropsIds ? withIds : withMetadata;
    return dropping.isEmpty() || source == null
        ? null
        : new DroppedMetadata(
            transform, List.copyOf(dropping.values()), source, dropsIds, dropsMetadata);
  }
}
