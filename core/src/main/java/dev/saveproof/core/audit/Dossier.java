package dev.saveproof.core.audit;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.audit.Evidence.Weight;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects evidence by item. */
final class Dossier {
  private final Map<Item, List<Evidence>> byItem = new EnumMap<>(Item.class);
  private final List<Evidence> others = new ArrayList<>();

  /** Takes null for evidence that belongs to no item. */
  void add(@Nullable Item item, Evidence evidence) {
    (item == null ? others : of(item)).add(evidence);
  }

  void shows(Item item, String text, @Nullable Span place) {
    add(item, Evidence.fact(Weight.FOR, text, place));
  }

  /** Something that passing takes was not seen. A finding against the item says that better. */
  void lacks(Item item, String text, @Nullable Span place) {
    if (!has(item, Weight.AGAINST)) {
      add(item, Evidence.fact(Weight.DOUBT, text, place));
    }
  }

  boolean has(Item item, Weight weight) {
    return of(item).stream().anyMatch(piece -> piece.weight() == weight);
  }

  /** Whether the game is known or suspected to have what an item is about. */
  boolean applies(Item item) {
    return of(item).stream().anyMatch(piece -> piece.weight() != Weight.NOTE);
  }

  List<ItemReport> checklist() {
    List<ItemReport> checklist = new ArrayList<>();
    for (Item item : Item.values()) {
      List<Evidence> evidence = new ArrayList<>(of(item));
      if (!applies(item)) {
        evidence.add(Evidence.fact(Weight.NOTE, item.absence(), null));
      }
      checklist.add(new ItemReport(item, tidy(evidence)));
    }
    return checklist;
  }

  List<Evidence> others() {
    return tidy(others);
  }

  private List<Evidence> of(Item item) {
    return byItem.computeIfAbsent(item, unused -> new ArrayList<>());
  }

  /** Strongest first, with each rule and each sentence once, at all of its places. */
  private static List<Evidence> tidy(List<Evidence> evidence) {
    Map<List<Object>, Evidence> merged = new LinkedHashMap<>();
    for (Evidence piece : evidence) {
      boolean isFinding =
          piece.engine() == Evidence.Engine.CHECK
              && !piece.topic().isEmpty()
              && piece.weight() != Weight.DOUBT;
      merged.merge(
          List.of(piece.weight(), piece.topic(), isFinding ? "" : piece.text()),
          piece,
          (first, next) ->
              new Evidence(
                  first.weight(),
                  first.engine(),
                  first.topic(),
                  first.text(),
                  first.help(),
                  Stream.concat(first.places().stream(), next.places().stream())
                      .distinct()
                      .toList()));
    }
    return merged.values().stream().sorted(Comparator.comparing(Evidence::weight)).toList();
  }
}
