package dev.saveproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import dev.saveproof.cli.lsp.Editor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LspCommandTest {
  private static final Pattern ANNOTATION =
      Pattern.compile(
          "(?m)^::(\\w+) file=.*?([^/,]+),line=(\\d+),endLine=\\d+,col=(\\d+),.*title=saveproof%3A ([\\w-]+)::(.*?)(?:%0A.*)?$");

  @ParameterizedTest
  @ValueSource(strings = {"coin-rush", "tower-climb"})
  void theServerAndTheCommandLineGiveTheSameFindings(String game) throws IOException {
    assertSameFindings(Path.of("../testdata", game).toAbsolutePath().normalize());
  }

  @Test
  void bothHonourCommentsLevelsAndTheBaseline(@TempDir Path folder) throws IOException {
    TestGame game =
        new TestGame(folder)
            .write("Old.server.luau", TestGame.STORE + "print(store:GetAsync('old'))");
    game.check("--write-baseline");
    game.write("saveproof.toml", "[rules]\nunprotected-call = 'note'")
        .write(
            "New.server.luau",
            TestGame.STORE
                + "print(store:GetAsync('a')) -- saveproof: allow(unprotected-call) fine\nprint(store:GetAsync('b'))");
    assertThat(assertSameFindings(folder))
        .filteredOn(found -> found.contains("unprotected-call"))
        .singleElement()
        .asString()
        .startsWith("notice New.server.luau 3 7");
  }

  @Test
  void noOtherCommandCanLoadTheProtocolsLibraries() {
    ArchRuleDefinition.noClasses()
        .that()
        .resideOutsideOfPackage("..cli.lsp")
        .and()
        .doNotBelongToAnyOf(LspCommand.class)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.eclipse..", "com.google.gson..", "..cli.lsp", "..core.editor")
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.saveproof.cli"));
  }

  @Test
  void refusesAPath(@TempDir Path folder) {
    Invocation.in(folder, "lsp", "game").isRefused("takes no path");
  }

  private static List<String> assertSameFindings(Path game) throws IOException {
    List<String> checked =
        ANNOTATION
            .matcher(Invocation.in(game, "check", "--min-level=note", "--format=github").out())
            .results()
            .map(
                m ->
                    String.join(
                        " ",
                        m.group(1),
                        m.group(2),
                        m.group(3),
                        m.group(4),
                        m.group(5),
                        m.group(6)))
            .toList();
    List<String> served = new ArrayList<>();
    try (Editor editor = new Editor().start("note", game).sync()) {
      for (PublishDiagnosticsParams file : editor.all()) {
        for (Diagnostic found : file.getDiagnostics()) {
          if (found.getCodeDescription() != null) {
            served.add(describe(Path.of(URI.create(file.getUri())), found));
          }
        }
      }
    }
    assertThat(served).isNotEmpty().containsExactlyInAnyOrderElementsOf(checked);
    return served;
  }

  private static String describe(Path file, Diagnostic found) {
    Position start = found.getRange().getStart();
    return "%s %s %d %d %s %s"
        .formatted(
            List.of("error", "warning", "notice").get(found.getSeverity().getValue() - 1),
            file.getFileName(),
            start.getLine() + 1,
            start.getCharacter() + 1,
            found.getCode().getLeft(),
            found.getMessage().lines().findFirst().orElseThrow());
  }
}
