package dev.saveproof.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples in each rule's Javadoc. An example is a server script that follows the prelude.
 * A line such as {@code -- Shop.client.luau} starts another file, which has no prelude.
 */
class DocumentedExamplesTest {
  private static final Path EXAMPLES = Path.of("target/rule-docs/examples");
  private static final Pattern FILE_NAME = Pattern.compile("(?m)^-- (\\S+\\.luau)\\n");

  private static final Path PRELUDE = Path.of("src/test/resources/prelude.luau");

  static List<RuleEntry> rules() {
    return RuleCatalogue.all();
  }

  @ParameterizedTest
  @MethodSource("rules")
  void badExamplesAreReported(RuleEntry rule) throws IOException {
    for (String example : examples(rule, "bad")) {
      assertThat(game(rule, example).run().findings()).as("%s on%n%s", rule, example).isNotEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("rules")
  void goodExamplesAreDecidedAndNotReported(RuleEntry rule) throws IOException {
    for (String example : examples(rule, "good")) {
      game(rule, example).verify();
    }
  }

  private static List<String> examples(RuleEntry rule, String kind) throws IOException {
    Stream.Builder<String> examples = Stream.builder();
    try (var files = Files.newDirectoryStream(EXAMPLES.resolve(rule.id()), kind + "-*")) {
      for (Path file : files) {
        examples.add(Files.readString(file));
      }
    }
    List<String> found = examples.build().toList();
    assertThat(found).isNotEmpty();
    return found;
  }

  private static RuleTester game(RuleEntry rule, String example) throws IOException {
    String[] sources = FILE_NAME.split(example, -1);
    RuleTester game = RuleTester.of(rule.create()).script(Files.readString(PRELUDE) + sources[0]);
    Matcher name = FILE_NAME.matcher(example);
    for (int i = 1; name.find(); i++) {
      game = game.file(name.group(1), sources[i]);
    }
    return game;
  }
}
