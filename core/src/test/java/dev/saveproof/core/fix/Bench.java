package dev.saveproof.core.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.fixes.Edit;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.Remedy;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A game of one script, and patches for it that are written by hand. */
final class Bench {
  static final String PRELUDE =
      """
      local Players = game:GetService("Players")
      local store = game:GetService("DataStoreService"):GetDataStore("Saves")
      local sessions = {}
      """;

  private final Workspace workspace;
  private final Map<String, List<String[]>> candidates = new HashMap<>();

  Bench(String... parts) {
    this(Map.of("ServerScriptService/Main.server.luau", PRELUDE + String.join("", parts)));
  }

  Bench(Map<String, String> files) {
    workspace = GameLoader.inMemory(files);
  }

  /** Offers a patch for a rule, as pairs of old and new text. Later offers are fallbacks. */
  Bench offer(String rule, String... replacements) {
    candidates.computeIfAbsent(rule, unused -> new ArrayList<>()).add(replacements);
    return this;
  }

  FixResult fix(boolean takesUnverified) {
    FixRequest request =
        new FixRequest(
            workspace.folder(), List.copyOf(candidates.keySet()), false, takesUnverified);
    return Fixer.fix(workspace, request, this::propose, ProgressListener.NONE);
  }

  /** What came of the one finding of a rule. */
  Fix outcome(String rule) {
    return only(fix(false), rule);
  }

  static Fix only(FixResult result, String rule) {
    List<Fix> fixes = result.fixes().stream().filter(fix -> fix.rule().equals(rule)).toList();
    assertThat(fixes).as("fixes of %s in %s", rule, result).hasSize(1);
    return fixes.get(0);
  }

  Workspace workspace() {
    return workspace;
  }

  private List<Remedy> propose(String rule, Analysis unused, List<Finding> findings) {
    SourceFile file = findings.get(0).span().file();
    return List.of(
        new Remedy.Proposal(
            findings, candidates.get(rule).stream().map(pairs -> patch(file, pairs)).toList()));
  }

  static Patch patch(SourceFile file, String... replacements) {
    String source = new String(file.bytes(), ISO_8859_1);
    List<Edit> edits = new ArrayList<>();
    for (int i = 0; i < replacements.length; i += 2) {
      assertThat(source).containsOnlyOnce(replacements[i]);
      int start = source.indexOf(replacements[i]);
      edits.add(
          new Edit(new Span(file, start, start + replacements[i].length()), replacements[i + 1]));
    }
    return new Patch("a patch", edits);
  }
}
