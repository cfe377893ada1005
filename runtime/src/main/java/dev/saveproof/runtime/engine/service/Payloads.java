package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.store.Json;
import dev.saveproof.runtime.engine.store.Serialization;
import dev.saveproof.runtime.vm.LuauError;
import org.jspecify.annotations.Nullable;

/** Values on their way to a memory store or to another server. */
final class Payloads {
  private Payloads() {}

  /** The stored form of a value. Raises an error for one that is too large or cannot be stored. */
  static Object copy(Server server, @Nullable Object value, int maxBytes) {
    try {
      Object stored = Serialization.forStore(server, value);
      if (Json.length(stored) > maxBytes) {
        throw new LuauError("the value is larger than " + maxBytes + " bytes");
      }
      return stored;
    } catch (Serialization.Refusal refusal) {
      throw new LuauError(refusal.reason());
    }
  }
}
