package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.Remark;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Spelling;
import dev.saveproof.fixes.Fixes;
import dev.saveproof.rules.RuleCatalogue;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to fix, and how.
 *
 * @param rules the rules whose findings to fix; none means all errors and warnings that have a fix
 * @param writes whether to change the files
 * @param takesUnverified whether to apply the fixes too that could not be shown to work
 */
public record FixRequest(Path path, List<String> rules, boolean writes, boolean takesUnverified) {
  /** Takes rules as people type them: ids, or lists of them with commas between. */
  public FixRequest {
    rules =
        rules.stream().flatMap(ids -> Stream.of(ids.split(",", -1))).map(String::strip).toList();
    rules.forEach(FixRequest::requireFix);
  }

  /** The rules that have a fix. */
  public static List<String> fixableRules() {
    return Fixes.rules();
  }

  /** As in {@code check}, advice is left out unless it is asked for. */
  boolean asksFor(Remark remark) {
    String rule = remark.rule().id();
    return rules.isEmpty()
        ? remark.level() != Level.NOTE && fixableRules().contains(rule)
        : rules.contains(rule);
  }

  private static void requireFix(String rule) {
    if (fixableRules().contains(rule)) {
      return;
    } else if (RuleCatalogue.all().stream().anyMatch(known -> known.id().equals(rule))) {
      throw new SaveproofException(
          "`" + rule + "` has no fix; `saveproof explain " + rule + "` shows what to do by hand");
    }
    throw Spelling.unknown("rule", rule, fixableRules(), "saveproof fix --help");
  }
}
