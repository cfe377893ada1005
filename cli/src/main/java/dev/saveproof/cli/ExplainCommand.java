package dev.saveproof.cli;

import dev.saveproof.core.report.Words;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.support.Spelling;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import dev.saveproof.runtime.verify.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code saveproof explain}. */
final class ExplainCommand implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "explain",
        "[RULE]",
        "Say why a rule matters, with a bad and a good example",
        List.of(),
        "Without RULE, lists the rules.\n");
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    String id = arguments.operand();
    terminal.print(id == null ? listing() : page(id));
    return ExitStatus.PASSED;
  }

  private static String page(String id) {
    RuleEntry rule = RuleCatalogue.find(id);
    if (rule == null) {
      // A report heads a loss with its scenario, just as it heads a finding with its rule.
      Scenario scenario = Scenario.withId(id);
      if (scenario != null) {
        return "%1$s is not a rule, but a scenario: %2$s\nRun it with `saveproof verify --scenario %1$s`.\n"
            .formatted(id, scenario.description());
      }
      List<String> ids = RuleCatalogue.all().stream().map(RuleEntry::id).toList();
      throw Spelling.unknown("rule", id, ids, "saveproof explain");
    }
    return rule.text();
  }

  private static String listing() {
    Map<String, String> rows = new LinkedHashMap<>();
    for (RuleEntry rule : RuleCatalogue.all()) {
      rows.put(rule.id(), "%-8s %s".formatted(Words.of(rule.level()), rule.summary()));
    }
    return "Rules:\n" + Help.table(rows) + "\nRun `saveproof explain RULE` for a rule's page.\n";
  }
}
