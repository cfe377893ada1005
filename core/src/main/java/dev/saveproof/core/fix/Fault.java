package dev.saveproof.core.fix;

import static java.util.Objects.requireNonNull;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.fixes.Fixes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * A finding of a rule that has a fix.
 *
 * @param place the position of its game among {@link Draft#places}
 */
record Fault(int place, Diagnostic finding) {
  static List<Fault> in(Draft draft) {
    List<Fault> faults = new ArrayList<>();
    for (int place = 0; place < draft.places().size(); place++) {
      for (Diagnostic finding : draft.places().get(place).check().diagnostics()) {
        if (Fixes.rules().contains(finding.rule().id())) {
          faults.add(new Fault(place, finding));
        }
      }
    }
    return faults;
  }

  String rule() {
    return finding.rule().id();
  }

  /**
   * The faults of an original that a later draft still has, each with the finding that it is there.
   */
  static Map<Fault, Diagnostic> survivors(Draft original, Draft draft) {
    Map<Fault, Span> unmatched = new LinkedHashMap<>();
    in(draft)
        .forEach(later -> unmatched.put(later, draft.tracedTo(original, later.finding.span())));
    Map<Fault, Diagnostic> survivors = new HashMap<>();
    // Requests can be nested, so the exact matches go first.
    for (BiPredicate<Span, Span> matches :
        List.<BiPredicate<Span, Span>>of(Span::equals, Span::overlaps)) {
      for (Fault fault : in(original)) {
        unmatched.keySet().stream()
            .filter(
                later ->
                    !survivors.containsKey(fault)
                        && later.place == fault.place
                        && later.rule().equals(fault.rule()))
            .filter(
                later -> matches.test(requireNonNull(unmatched.get(later)), fault.finding.span()))
            .findFirst()
            .ifPresent(
                later -> {
                  survivors.put(fault, later.finding);
                  unmatched.remove(later);
                });
      }
    }
    return survivors;
  }
}
