package dev.saveproof.runtime.vm.compiler;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The room that Luau's compiler gives an empty constructor, judging by later assignments to the
 * local that holds it. A table's room decides its iteration order, so the guess must be the same.
 */
final class TableShape {
  final Set<String> fields = new LinkedHashSet<>();
  int arraySize;
}
