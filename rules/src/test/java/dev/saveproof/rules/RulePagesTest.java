package dev.saveproof.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RulePagesTest {
  private static final Path GENERATED = Path.of("target/rule-docs/pages");
  private static final Path COMMITTED = Path.of("../docs/rules");
  private static final String ADVICE = "docs/rules is stale: run mvn verify -Dsnapshots.update";

  @Test
  void theManualHasEachRulesCurrentPage() throws IOException {
    if (Boolean.getBoolean("snapshots.update")) {
      for (String name : names(Files.createDirectories(COMMITTED))) {
        Files.delete(COMMITTED.resolve(name));
      }
      for (String name : names(GENERATED)) {
        Files.copy(GENERATED.resolve(name), COMMITTED.resolve(name));
      }
    }
    assertThat(names(COMMITTED)).as(ADVICE).isEqualTo(names(GENERATED));
    for (String name : names(GENERATED)) {
      assertThat(COMMITTED.resolve(name))
          .as(ADVICE)
          .hasSameTextualContentAs(GENERATED.resolve(name));
    }
  }

  @Test
  void eachRuleShipsWithItsPage() {
    for (RuleEntry rule : RuleCatalogue.all()) {
      assertThat(rule.markdown()).startsWith("# " + rule.id()).contains(rule.summary());
      assertThat(rule.text()).startsWith(rule.id()).contains("Why it matters");
    }
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".md"))
          .sorted()
          .toList();
    }
  }
}
