package dev.saveproof.core.report;

import static dev.saveproof.core.Fixtures.rule;
import static dev.saveproof.core.Fixtures.span;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.FailOn;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.check.Withheld;
import dev.saveproof.core.verify.SampleRun;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.Unread;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitHubReportsTest {
  @TempDir Path folder;

  @Test
  void annotationsPointFromTheRepositorysRoot() throws IOException {
    Files.createDirectory(folder.resolve(".git"));
    assertThat(
            CheckFormat.GITHUB.render(
                example("`ok`", 1), new ReportStyle(folder.resolve("a, b"), true)))
        .isEqualTo(
            """
            ::error file=a%2C b/100%25.luau,line=1,endLine=1,col=1,endColumn=6,title=saveproof%3A wipe::\
            loses `ok`%0A1. reads `ok` (a, b/100%25.luau:1)%0Ahelp: test `ok`
            ::warning file=a%2C b/100%25.luau,line=1,endLine=1,col=1,endColumn=6,\
            title=saveproof%3A undecided flush::hides `ok`
            ::warning title=saveproof%3A not read::not read: this report cannot vouch for these paths\
            %0A  - Packages: lacks `ok`
            1 error in 1 script, with 1 rule undecided and 1 path not read.
            """);
  }

  @Test
  void theSummaryTellsEachStoryAndWhatIsNotKnown() throws IOException {
    assertThat(render(CheckFormat.MARKDOWN, example("`ok`", 1)))
        .isEqualTo(
            """
            ## saveproof check

            1 error in 1 script, with 1 rule undecided and 1 path not read.

            ### error: loses `ok`

            `wipe` at `a, b/100%.luau:1:1`

            1. `a, b/100%.luau:1:1` reads `ok`

            **Help:** test `ok`

            ### Undecided

            - `flush` at `a, b/100%.luau:1:1`: hides `ok`

            ### Not read

            - `Packages`: lacks `ok`
            """);
  }

  @Test
  void aLossIsAnErrorARiskANoticeAndABlockerAWarning() {
    String annotations = VerifyFormat.GITHUB.render(new SampleRun().result("Gold"), here());
    assertThat(
            annotations
                .lines()
                .map(line -> line.replaceAll(" file=.*title=saveproof%3A|(?<=\\w)::.*", "")))
        .startsWith(
            "::error loss in failed-load", "::notice risk in shutdown", "::warning inconclusive");
    assertThat(html(VerifyFormat.MARKDOWN.render(new SampleRun().result("Gold"), here())))
        .contains(
            "<td><strong>loss</strong></td>",
            "<td>server B</td>",
            "--replay r-1</code>",
            "Mend it.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<img src=x onerror=alert(1)>",
        "`` ` <script>` ![a](b) `",
        "a\n::error::b\r::stop-commands::c\n# d\n\n- e",
        "%0A::error::a\033[2J\u202E",
        "[a](javascript:b) <http://c> \\<i> *d* _e_ &lt; \\| f | g",
        "</details><b>\\`<i>\\`"
      })
  void aGamesTextStaysText(String hostile) throws IOException {
    CheckResult checked = example(hostile, 1);
    var verified = new SampleRun().result(hostile);

    assertThat(render(CheckFormat.GITHUB, checked))
        .hasLineCount(4)
        .doesNotContain("\033", "\r", " %0A:");
    assertThat(VerifyFormat.GITHUB.render(verified, here()))
        .hasLineCount(
            (int) VerifyFormat.GITHUB.render(new SampleRun().result("a"), here()).lines().count());
    assertThat(render(CheckFormat.TEXT, checked)).doesNotContain("\033", "\r", "\u202E", "\n::");

    assertThat(tags(render(CheckFormat.MARKDOWN, checked)))
        .isEqualTo(tags(render(CheckFormat.MARKDOWN, example("a", 1))));
    assertThat(tags(VerifyFormat.MARKDOWN.render(verified, here())))
        .isEqualTo(tags(VerifyFormat.MARKDOWN.render(new SampleRun().result("a"), here())));
    assertThat(tags(Markdown.code(hostile))).containsExactly("p");
  }

  @Test
  void aSummaryKeepsToGitHubsLimitAndSaysSo() throws IOException {
    String summary = render(CheckFormat.MARKDOWN, example("€".repeat(500), 1000));
    assertThat(summary.getBytes(StandardCharsets.UTF_8).length).isLessThan(1 << 20);
    assertThat(summary).contains("Left out for space: ");
  }

  @Test
  void aSummaryIsAddedToWhatEarlierCommandsWrote() throws IOException {
    Path file = Files.writeString(folder.resolve("summary"), "earlier\n");
    JobSummary.publish("later\n", Map.of("GITHUB_STEP_SUMMARY", file.toString()));
    assertThat(file).hasContent("earlier\nlater\n\n");
  }

  /** The elements of the rendered page, but for code, which a game's backticks may start. */
  private static List<String> tags(String markdown) {
    return Pattern.compile("<(?!code>)(\\w+)")
        .matcher(html(markdown))
        .results()
        .map(m -> m.group(1))
        .toList();
  }

  private static String html(String markdown) {
    var tables = List.of(TablesExtension.create());
    Parser parser = Parser.builder().extensions(tables).build();
    return HtmlRenderer.builder().extensions(tables).build().render(parser.parse(markdown));
  }

  private static ReportStyle here() {
    return new ReportStyle(Path.of(""), false);
  }

  private String render(CheckFormat format, CheckResult result) {
    return format.render(result, new ReportStyle(folder, false));
  }

  private CheckResult example(String name, int copies) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("a, b")).resolve("100%.luau"), "print(1)");
    Span span = span(GameLoader.load(folder).files().get(0), "print");
    Finding finding =
        Finding.at(span, "loses " + name)
            .withTrace(List.of(new Step(span, "reads " + name)))
            .withHelp("test " + name);
    return new CheckResult(
        folder,
        folder,
        FailOn.ERROR,
        Collections.nCopies(copies, new Diagnostic(rule("wipe", Level.ERROR), finding)),
        List.of(
            new OpenQuestion(
                rule("flush", Level.ERROR), new Undecided(span, "hides " + name, true))),
        List.of(new Unread(folder.resolve("Packages"), Unread.Kind.MISSING_PATH, "lacks " + name)),
        1,
        0,
        Withheld.NOTHING);
  }
}
