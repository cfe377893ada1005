package dev.saveproof.core.report;

import static dev.saveproof.core.Fixtures.span;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExcerptsTest {
  @TempDir Path folder;

  @Test
  void alignsMarksAfterTabsWideCharactersAndAccents() throws IOException {
    assertThat(drawn("\tx(\"金币🪙e\u0301\",\tkey)", "key"))
        .isEqualTo(
            """
              --> a.luau:1:14
               |
             1 |     x("金币🪙e\u0301",    key)
               |                     ^^^
            """);
  }

  @Test
  void lineEndsAndAByteOrderMarkChangeNothing() throws IOException {
    String source = "first(\n\targument)\nsecond()\n";
    String saved = "\uFEFF" + source.replace("\n", "\r\n");
    for (String word : List.of("first", "argument)", "second()")) {
      assertThat(drawn(saved, word)).isEqualTo(drawn(source, word));
    }
  }

  @Test
  void spellsOutWhatCouldSteerATerminal() throws IOException {
    assertThat(drawn("x('\033[2J\u202E\u009B', key)", "key"))
        .endsWith(
            """
             1 | x('<U+001B>[2J<U+202E><U+009B>', key)
               |                                  ^^^
            """);
  }

  @Test
  void aByteThatIsNotUtf8TakesOneColumn() throws IOException {
    SourceFile file = file("x('café', key)".getBytes(ISO_8859_1));
    assertThat(drawn(Finding.at(span(file, "key"), "m")))
        .contains("a.luau:1:11", " 1 | x('caf\uFFFD', key)\n   |           ^^^\n");
  }

  @Test
  void cutsALongLineDownToItsMark() throws IOException {
    String drawn = drawn("--" + "é".repeat(50_000) + " key " + "ü".repeat(50_000), "key");
    assertThat(drawn)
        .isEqualTo(
            "  --> a.luau:1:50004\n   |\n"
                + (" 1 | ..." + "é".repeat(20) + " key " + "ü".repeat(47) + "...\n")
                + ("   | " + " ".repeat(24) + "^^^\n"));
  }

  @Test
  void marksAllOfAShortSpanAndTheFirstLineOfALongOne() throws IOException {
    assertThat(drawn("x = store\n  :Get(k) or 0", "store\n  :Get(k)"))
        .endsWith(
            """
             1 | x = store
               |     ^^^^^
             2 |   :Get(k) or 0
               |   ^^^^^^^
            """);
    assertThat(drawn("f(function()\na()\nb()\nend)", "function()\na()\nb()\nend"))
        .endsWith(" 1 | f(function()\n   |   ^^^^^^^^^^\n");
  }

  @Test
  void sharesALineSkipsAGapAndStartsAgainWhenTheStoryGoesBack() throws IOException {
    SourceFile file = file("\t\t\tone(two)\n\n\t\t\t\tthree()\n".getBytes(UTF_8));
    List<Step> steps =
        List.of("two", "one", "three", "one(").stream()
            .map(word -> new Step(span(file, word), "step"))
            .toList();
    assertThat(drawn(Finding.at(span(file, "three()"), "m").withTrace(steps)))
        .isEqualTo(
            """
              --> a.luau:3:5
               |
             1 |     one(two)
               |         --- 1. step
               |     --- 2. step
            ...
             3 |         three()
               |         ^^^^^ 3. step
            ...
             1 |     one(two)
               |     ---- 4. step
            """);
  }

  @Test
  void aStoryThatStartsInAnotherFileSaysWhereTheFindingIs() throws IOException {
    SourceFile saves = file("read()".getBytes(UTF_8));
    SourceFile main =
        GameLoader.load(Files.writeString(folder.resolve("b.luau"), "join()")).files().get(0);
    List<Step> steps =
        List.of(new Step(span(main, "join"), "first"), new Step(span(saves, "read"), "then"));
    assertThat(drawn(Finding.at(span(saves, "read"), "m").withTrace(steps)))
        .isEqualTo(
            """
               at a.luau:1:1
              --> b.luau:1:1
               |
             1 | join()
               | ---- 1. first
              ::: a.luau:1:1
             1 | read()
               | ^^^^ 2. then
            """);
  }

  @Test
  void drawsAnySpanOfAnyBytesSafely() throws IOException {
    List<String> pieces =
        List.of(
            "\n",
            "\r",
            "\r\n",
            "\t",
            " ",
            "a",
            "\033",
            "ÿ",
            "ï»¿",
            "â\u0080®",
            "\u0080",
            "é\u0087\u0091",
            "b".repeat(150));
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      StringBuilder source = new StringBuilder(random.nextBoolean() ? "ï»¿" : "");
      random.ints(random.nextInt(12), 0, pieces.size()).forEach(i -> source.append(pieces.get(i)));
      SourceFile file = file(source.toString().getBytes(ISO_8859_1));
      int start = random.nextInt(file.bytes().length + 1);
      Span span = new Span(file, start, start + random.nextInt(file.bytes().length - start + 1));
      assertThat(drawn(Finding.at(span, "m")))
          .as("seed %d", seed)
          .contains("^")
          .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]");
      Region region = Region.of(span);
      assertThat(region.endLine() > region.line() || region.endColumn() >= region.column())
          .as("seed %d: %s", seed, region)
          .isTrue();
    }
  }

  private String drawn(String source, String marked) throws IOException {
    return drawn(Finding.at(span(file(source.getBytes(UTF_8)), marked), "m"));
  }

  private String drawn(Finding finding) {
    Page page = new Page(new ReportStyle(finding.span().file().path().getParent(), false));
    Excerpts.draw(page, finding, Ink.RED);
    return page.toString();
  }

  private SourceFile file(byte[] source) throws IOException {
    return GameLoader.load(Files.write(folder.resolve("a.luau"), source)).files().get(0);
  }
}
