package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.walk.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The transforms of a game, each walked once. */
public final class Transforms {
  private final World world;
  private final List<Effect.Request> requests;
  private final Map<List<Object>, TransformWalk> walks = new HashMap<>();
  private @Nullable List<Transform> all;

  private Transforms(Analysis analysis) {
    world = analysis.world();
    requests = analysis.requests();
  }

  public static Transforms of(Analysis analysis) {
    return analysis.facts(Transforms.class, Transforms::new);
  }

  /** Each transform whose code is in sight, on the shortest way to it. */
  public List<Transform> all() {
    if (all == null) {
      all = new ArrayList<>();
      Set<List<Object>> seen = new HashSet<>();
      for (Effect.Request request : requests) {
        Transform transform = seen.add(identity(request)) ? transformOf(request) : null;
        if (transform != null) {
          all.add(transform);
        }
      }
    }
    return all;
  }

  /** Null unless the request is an {@code UpdateAsync} whose transform is in sight. */
  public @Nullable Transform transformOf(Effect.Request request) {
    return request.transform().isEmpty() ? null : walk(request).transformOf(request);
  }

  /** Whether a write replaces the stored value, whatever that is. */
  public boolean isBlind(Effect.Request write) {
    Transform transform = transformOf(write);
    return write.operation() == Operation.SET
        || (transform != null && !transform.usesStored() && !walk(write).exits().isEmpty());
  }

  /** The transforms that write a key without the user ids or metadata that it is given. */
  public List<DroppedMetadata> droppedMetadata() {
    List<DroppedMetadata> found = new ArrayList<>();
    if (all().isEmpty()) {
      return found;
    }
    List<Effect.Request> withIds = new ArrayList<>();
    List<Effect.Request> withMetadata = new ArrayList<>();
    for (Effect.Request request : requests) {
      if (request.operation().replaces() || request.operation() == Operation.INCREMENT) {
        if (walk(request).givesUserIds()) {
          withIds.add(request);
        }
        if (walk(request).givesMetadata()) {
          withMetadata.add(request);
        }
      }
    }
    Set<List<Object>> seen = new HashSet<>();
    for (Effect.Request update : requests) {
      Effect.Request ids = firstToSameKey(withIds, update);
      Effect.Request metadata = firstToSameKey(withMetadata, update);
      Transform transform = ids == null && metadata == null ? null : transformOf(update);
      if (transform != null && seen.add(identity(update))) {
        DroppedMetadata dropped =
            DroppedMetadata.of(
                transform, TransformWalk.of(world, update, false).exits(), ids, metadata);
        if (dropped != null) {
          found.add(dropped);
        }
      }
    }
    return found;
  }

  /**
   * The flags that transforms set, and that are believed even when the write has failed. The
   * reporter hears of those that are in doubt.
   */
  public List<TrustedFlag> trustedFlags(Reporter reporter) {
    LongWalks unfinished = new LongWalks("what follows when this write fails");
    List<TrustedFlag> found = new ArrayList<>();
    for (Transform transform : all()) {
      TrustedFlag flag =
          transform.setsOuterState() && transform.request().context().isProtected()
              ? LateFailure.trustedFlag(world, transform.request(), unfinished)
              : null;
      if (flag != null) {
        found.add(flag);
      }
    }
    unfinished.gaps().forEach(reporter::undecided);
    return found;
  }

  private static Effect.@Nullable Request firstToSameKey(
      List<Effect.Request> writes, Effect.Request other) {
    for (Effect.Request write : writes) {
      Address address = sharedKey(write, other);
      if (address != null && !address.isOrdered()) {
        return write;
      }
    }
    return null;
  }

  /** An address that both spell alike. A user id is not always known for one. */
  public static @Nullable Address sharedKey(Effect.Request first, Effect.Request second) {
    for (Address one : first.addresses()) {
      for (Address other : second.addresses()) {
        if (one.key().length() == other.key().length() && loosened(one).isSameAs(loosened(other))) {
          return one;
        }
      }
    }
    return null;
  }

  private static Address loosened(Address address) {
    return address.withKey(address.key().replace(Patterns.USER_ID, Patterns.UNKNOWN));
  }

  private TransformWalk walk(Effect.Request request) {
    Address address = request.addresses().get(0);
    return walks.computeIfAbsent(
        List.of(identity(request), address.name(), address.key()),
        unused -> TransformWalk.of(world, request, true));
  }

  private static List<Object> identity(Effect.Request request) {
    return List.of(request.site(), request.operation(), request.transform());
  }
}
