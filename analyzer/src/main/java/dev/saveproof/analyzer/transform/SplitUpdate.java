package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;

/** A shared key that is read, and later replaced by something worked out from that read. */
public record SplitUpdate(Address address, Effect.Request read, Effect.Request write) {}
