package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;

/**
 * What one request leaves under a key. For a memory store, the request is made up.
 *
 * @param value nil once the key is removed
 * @param time the clock when it was made
 * @param lifetime the seconds until a memory store drops it; NaN if that is not known
 * @param isChanged false if a transform returned what it was given, untouched
 * @param isInDoubt whether it depends on a test of the lock that could go either way
 */
record Stored(
    Effect.Request request,
    Snapshot value,
    Snapshot metadata,
    double time,
    double lifetime,
    boolean isChanged,
    boolean isInDoubt) {
  Address address() {
    return request.addresses().get(0);
  }

  /** The same key with nothing under it. */
  Stored removed() {
    return new Stored(request, Snapshot.NIL, Snapshot.NIL, time, lifetime, true, false);
  }

  boolean isRemoval() {
    return value.isNil();
  }

  boolean hasToken() {
    return value.hasToken() || metadata.hasToken();
  }
}
