package dev.saveproof.ruledocs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleDocsTest {
  private static final String RULE =
      """
      package dev.saveproof.rules.writes;

      /**
       * Reports a "table" such as {@code {a = {}}}
       * &amp; more.
       *
       * <h2>Why it matters</h2>
       *
       * One two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen.
       *
       * <ul>
       *   <li>First, if {@code a <b> c}.
       *   <li>Second.
       * </ul>
       *
       * <h2>Bad</h2>
       *
       * <pre>{@code
       * local t = {
       *
       *   x = 2 * 3,
       * }
       * }</pre>
       *
       * <h2>Good</h2>
       *
       * <pre>{@code
       * print(1)
       * }</pre>
       */
      @RuleInfo(id = "some-rule", level = Level.WARNING)
      public final class SomeRule implements Rule {}
      """;

  @TempDir Path folder;

  @Test
  void writesThePageForATerminal() throws IOException {
    generate(RULE);
    assertThat(Pages.text(RuleReader.readAll(folder.resolve("src")).get(0)))
        .isEqualTo(
            """
            some-rule (warning)

            Reports a "table" such as `{a = {}}` & more.

            Why it matters
            --------------

            One two three four five six seven eight nine ten eleven twelve thirteen fourteen
            fifteen.

            - First, if `a <b> c`.
            - Second.

            Bad
            ---

                local t = {

                  x = 2 * 3,
                }

            Good
            ----

                print(1)
            """);
  }

  @Test
  void writesTheCatalogueTheManualAndTheExamples() throws IOException {
    generate(RULE);
    assertThat(folder.resolve("java").resolve(CatalogueSource.RULES))
        .content()
        .contains(
            "new ShippedRule(\"some-rule\", Level.WARNING, \"Reports a \\\"table\\\" such as",
            "case \"some-rule\" -> new dev.saveproof.rules.writes.SomeRule();");
    assertThat(folder.resolve("docs/pages/some-rule.md"))
        .content()
        .contains("## Good\n\n```lua\nprint(1)\n```\n");
    assertThat(folder.resolve("docs/pages/README.md"))
        .content()
        .contains("## Writes", "| [some-rule](some-rule.md) | warning | Reports a");
    assertThat(folder.resolve("docs/examples/some-rule/bad-1.luau"))
        .hasContent("local t = {\n\n  x = 2 * 3,\n}\n");
  }

  @Test
  void rewritesOnlyWhatChanged() throws IOException {
    generate(RULE);
    Path catalogue = folder.resolve("java").resolve(CatalogueSource.RULES);
    Files.setLastModifiedTime(catalogue, FileTime.fromMillis(0));
    generate(RULE.replace("Second.", "Next."));
    assertThat(Files.getLastModifiedTime(catalogue).toMillis()).isZero();
    assertThat(folder.resolve("docs/pages/some-rule.md")).content().contains("- Next.");

    generate(RULE.replace("some-rule", "renamed"));
    assertThat(folder.resolve("docs/pages/some-rule.md")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<h2>Good</h2>|<h2>Better</h2>|an example under <h2>Good</h2>",
        "<h2>Why it matters</h2>|<h2>Why</h2>|a paragraph under <h2>Why it matters</h2>",
        "<li>Second.|<table>|<table> has no form",
        "{@code a <b> c}|{@link Other}|{@link} has no form",
        "some-rule|Some_Rule|lower-case words",
        "@RuleInfo|@Other|would never run"
      })
  void refusesARuleThatIsNotFullyDocumented(String from, String to, String cause) {
    assertThatThrownBy(() -> generate(RULE.replace(from, to)))
        .hasMessageContainingAll("SomeRule.java", cause);
  }

  @Test
  void refusesTwoRulesWithOneId() throws IOException {
    generate(RULE);
    Files.writeString(folder.resolve("src/Twin.java"), RULE.replace("SomeRule", "Twin"));
    assertThatThrownBy(() -> generate(RULE)).hasMessageContaining("SomeRule has the same id");
  }

  private void generate(String source) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("src")).resolve("SomeRule.java"), source);
    RuleDocs.main(
        Stream.of("src", "java", "docs")
            .map(name -> folder.resolve(name).toString())
            .toArray(String[]::new));
  }
}
