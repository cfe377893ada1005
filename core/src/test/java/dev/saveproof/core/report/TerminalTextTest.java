package dev.saveproof.core.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class TerminalTextTest {
  @Test
  void noLogCommandSurvivesInsideALine() {
    assertThat(TerminalText.safe("-- ##[error]a ###[group]b ##vso[task.complete]c #t[1] ## d"))
        .isEqualTo(
            "-- #<U+0023>[error]a ##<U+0023>[group]b #<U+0023>vso[task.complete]c #t[1] ## d");
  }

  @Test
  void noLineStartsAWorkflowCommand() {
    Page page = new Page(new ReportStyle(Path.of(""), false));
    page.add("  ").add("::error::a").endLine().add("  ::: b.luau").endLine().add("x :: y");
    assertThat(page.toString()).isEqualTo("  <U+003A>:error::a\n  ::: b.luau\nx :: y");
  }
}
