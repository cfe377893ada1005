package dev.saveproof.cli;

import dev.saveproof.core.report.Words;
import dev.saveproof.fixes.Fixes;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import dev.saveproof.runtime.verify.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** What can follow one command, worked out from its own usage. */
record Completions(String command, String summary, List<Switch> options, Values operands) {
  /** An option, and what it takes if it takes anything. */
  record Switch(String name, String description, @Nullable Values values) {}

  /** What can stand in one place: a file, one of some words, or else free text. */
  record Values(boolean isFile, List<String> words) {
    /** Goes by the name that help gives the value, such as {@code FILE} or {@code text|json}. */
    static Values named(String name) {
      Stream<String> words =
          switch (name) {
            case "RULE" -> RuleCatalogue.all().stream().map(RuleEntry::id);
            case "rule" -> Fixes.rules().stream();
            case "scenario" -> Stream.of(Scenario.values()).map(Scenario::id);
            case "SHELL" -> Stream.of(Shell.values()).map(Words::of);
            default -> name.contains("|") ? Stream.of(name.split("\\|")) : Stream.empty();
          };
      return new Values(name.equals("FILE") || name.equals("PATH"), words.toList());
    }

    String spaced() {
      return String.join(" ", words);
    }
  }

  static Completions of(Command.Usage usage) {
    List<Switch> options =
        Stream.concat(usage.options().stream(), Stream.of(Arguments.HELP))
            .map(option -> new Switch(option.getLongOpt(), option.getDescription(), values(option)))
            .toList();
    Values operands = Values.named(usage.operands().replaceAll("[\\[\\].]", ""));
    return new Completions(usage.name(), usage.summary(), options, operands);
  }

  private static @Nullable Values values(Option option) {
    if (!option.hasArg()) {
      return null;
    }
    Values byOption = Values.named(option.getLongOpt());
    return byOption.words().isEmpty() ? Values.named(option.getArgName()) : byOption;
  }
}
