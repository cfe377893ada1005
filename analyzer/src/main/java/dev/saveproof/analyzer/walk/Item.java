package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.value.Value;

/** What one turn of a {@code for} loop gets from a table. */
public record Item(Value key, Value value) {}
