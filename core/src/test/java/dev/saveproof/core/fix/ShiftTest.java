package dev.saveproof.core.fix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShiftTest {
  private static final String SOURCE = "local a = f(x) + f(x)\nreturn g(a)\n";

  /** Patches the source, and marks where the last occurrence of some text has gone. */
  private static String carried(String text, String... replacements) {
    Workspace workspace = GameLoader.inMemory(Map.of("M.luau", SOURCE));
    SourceFile file = workspace.files().get(0);
    Draft original = new Draft(workspace, ProgressListener.NONE);
    Draft patched = original.with(Bench.patch(file, replacements));
    Span span = new Span(file, SOURCE.lastIndexOf(text), SOURCE.lastIndexOf(text) + text.length());
    Span moved = patched.carriedFrom(original, span);
    assertThat(patched.tracedTo(original, moved)).isEqualTo(span);
    return new StringBuilder(new String(moved.file().bytes(), UTF_8))
        .insert(moved.end(), "]")
        .insert(moved.start(), "[")
        .toString();
  }

  @Test
  void aSpanFollowsEditsBeforeAndWithinIt() {
    assertThat(carried("g(a)", "local a", "local abc", "(a)", "(abc)"))
        .endsWith("return [g(abc)]\n");
  }

  @Test
  void theSameOccurrenceIsFoundInAReplacement() {
    assertThat(carried("f(x)", "f(x) + f(x)", "h(f(x), f(x))"))
        .startsWith("local a = h(f(x), [f(x)])");
  }

  @Test
  void movedCodeIsFoundWhereItWent() {
    assertThat(carried("g(a)", "local a", "local b = g(a) local a", "return g(a)", "return b"))
        .startsWith("local b = [g(a)]");
  }
}
