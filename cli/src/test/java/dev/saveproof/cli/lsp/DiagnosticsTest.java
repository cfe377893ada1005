package dev.saveproof.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticsTest {
  private static final String STORE =
      "local store = game:GetService('DataStoreService'):GetDataStore('News')\n";
  private static final String READ = STORE + "print(store:GetAsync('x'))\n";
  private static final String FINDING = "unprotected-call 1:6";

  @TempDir Path temporary;
  private Path game;
  private Path main;
  private Editor editor;

  @BeforeEach
  void makeGame() throws IOException {
    game = temporary.resolve("my jeu é+#1");
    main = write("Main.server.luau", READ);
    editor = new Editor();
  }

  @AfterEach
  void leave() throws IOException {
    editor.close();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(game.resolve(name).getParent());
    return Files.writeString(game.resolve(name), text);
  }

  private void start() {
    editor.start("warning", game).sync();
  }

  @Test
  void closedFilesGetFindingsWithATraceAndAPage() throws IOException {
    start();
    assertThat(editor.briefly(main)).containsExactly(FINDING);
    Diagnostic found = editor.in(main).get(0);
    assertThat(found.getMessage()).contains("\nhelp: ");
    assertThat(found.getRelatedInformation().get(0).getLocation().getUri())
        .isEqualTo(Editor.uri(main));
    Path page = Path.of(URI.create(found.getCodeDescription().getHref()));
    assertThat(page).content().contains("Why it matters");
    Editor.answer(editor.server.shutdown());
    assertThat(page.getParent()).doesNotExist();
  }

  @Test
  void positionsSurviveAByteOrderMarkCarriageReturnsAndWideCharacters() throws IOException {
    String text = "print('é😀', " + STORE.substring(14).strip() + ":GetAsync('x'))\r\n";
    write("Main.server.luau", "\uFEFF" + text);
    start();
    Range onDisk = editor.in(main).get(0).getRange();
    assertThat(onDisk.getEnd()).isEqualTo(new Position(0, text.indexOf("('x')")));
    editor.open(main, text);
    assertThat(editor.in(main).get(0).getRange()).isEqualTo(onDisk);
    editor.type(main, 0, 10, "😀");
    editor.type(main, 0, 0, "-- é\r\n");
    assertThat(editor.in(main).get(0).getRange().getEnd())
        .isEqualTo(new Position(1, text.indexOf("('x')") + 2));
  }

  @Test
  void anUnsavedEditChangesAnotherFileUntilItIsDiscarded() throws IOException {
    String call = "require(script.Parent.News)()";
    write("Main.server.luau", call);
    Path module = write("News.luau", STORE + "return function() return store:GetAsync('x') end");
    start();
    editor.open(main, call);
    assertThat(editor.briefly(module)).containsExactly("unprotected-call 1:25");
    editor.send(main, null, "print(pcall(require(script.Parent.News)))");
    editor.awaitVersion(main);
    assertThat(editor.briefly(module)).noneMatch(found -> found.startsWith("unprotected-call"));
    editor.shut(main);
    assertThat(editor.briefly(module)).containsExactly("unprotected-call 1:25");
  }

  @Test
  void halfTypedCodeMovesTheOtherFindingsAndNeverHidesThem() {
    start();
    editor.open(main, READ);
    editor.type(main, 0, 0, "\n");
    String typed = "if #'a' > 0 then print({ 1 }) end";
    for (int i = 0; i < typed.length(); i++) {
      editor.type(main, 0, i, typed.substring(i, i + 1));
      assertThat(editor.briefly(main))
          .contains("unprotected-call 2:6")
          .hasSize(i == typed.length() - 1 ? 1 : 2);
    }
    editor.type(main, 0, 0, "local = \n");
    editor.type(main, 4, 0, "end end\n");
    assertThat(editor.briefly(main)).containsExactly("syntax-error 0:6", "unprotected-call 3:6");
    assertThat(editor.published)
        .allMatch(
            each ->
                each.getDiagnostics().stream()
                    .anyMatch(found -> found.getCode().getLeft().equals("unprotected-call")));
  }

  @Test
  void theLastTextThatParsedOutlastsASaveAndANewFile() throws IOException {
    start();
    editor.open(main, "if\n" + READ);
    write("Main.server.luau", "if\n" + READ);
    editor.sawOnDisk(write("Other.server.luau", ""), FileChangeType.Created);
    assertThat(editor.briefly(main)).contains("unprotected-call 2:6");
    editor.shut(main);
    assertThat(editor.briefly(main))
        .contains("syntax-error 1:0")
        .doesNotContain("unprotected-call 2:6");
  }

  @Test
  void aBurstOfEditsEndsWithTheLastOnesFindings() {
    start();
    editor.open(main, READ);
    for (int i = 1; i <= 300; i++) {
      editor.send(main, new Range(new Position(0, 0), new Position(0, 0)), "print(" + i + ")\n");
    }
    editor.awaitVersion(main);
    assertThat(editor.briefly(main)).containsExactly("unprotected-call 301:6");
  }

  @Test
  void followsFilesThatAreCreatedChangedAndDeleted() throws IOException {
    start();
    Path other = write("sub/Other.server.luau", READ);
    editor.sawOnDisk(other, FileChangeType.Created);
    assertThat(editor.briefly(other)).containsExactly(FINDING);
    editor.sawOnDisk(write("sub/Other.server.luau", "\n" + READ), FileChangeType.Changed);
    assertThat(editor.briefly(other)).containsExactly("unprotected-call 2:6");
    Files.delete(other);
    editor.sawOnDisk(other.getParent(), FileChangeType.Deleted);
    assertThat(editor.in(other)).isEmpty();
  }

  @Test
  void noticesTheDiskWithoutBeingTold() throws IOException {
    start();
    write("Main.server.luau", "print(1)");
    editor.await(() -> editor.in(main).isEmpty());
  }

  @Test
  void followsTheConfigurationAndShowsWhereItIsWrong() throws IOException {
    start();
    editor.open(main, READ);
    Path settings = write("saveproof.toml", "[rules]\nunprotected-cal = 'off'\n");
    editor.sawOnDisk(settings, FileChangeType.Created);
    assertThat(editor.briefly(settings)).containsExactly("not-checked 1:0");
    assertThat(editor.in(main))
        .singleElement()
        .extracting(Diagnostic::getMessage)
        .asString()
        .startsWith("not checked: ")
        .contains("unprotected-cal");
    editor.sawOnDisk(
        write("saveproof.toml", "[rules]\nunprotected-call = 'off'\n"), FileChangeType.Changed);
    assertThat(editor.all()).allMatch(file -> file.getDiagnostics().isEmpty());
  }

  @Test
  void whatWasNotCheckedNeverLooksClean() throws IOException {
    Path project =
        write(
            "default.project.json",
            "{\"tree\": {\"$className\": \"DataModel\", \"ServerStorage\": {\"$path\": \"gone\"}}}");
    start();
    assertThat(editor.in(project))
        .singleElement()
        .extracting(Diagnostic::getMessage)
        .asString()
        .startsWith("not checked: gone: ");
    Path unsaved = game.resolve("New.server.luau");
    editor.open(unsaved, READ);
    assertThat(editor.briefly(unsaved)).containsExactly("not-checked 0:0");
    editor.sawOnDisk(write("New.server.luau", ""), FileChangeType.Created);
    assertThat(editor.briefly(unsaved)).containsExactly(FINDING);
    editor.sawOnDisk(write("default.project.json", "{"), FileChangeType.Changed);
    assertThat(editor.in(project).get(0).getSeverity()).isEqualTo(DiagnosticSeverity.Error);
    assertThat(editor.briefly(unsaved)).containsExactly("not-checked 0:0");
  }

  @Test
  void aScriptPastTheLimitIsRefusedUntilItShrinks() {
    start();
    editor.open(main, " ".repeat(17 << 20));
    assertThat(editor.in(main).get(0).getMessage()).contains("16 MB");
    editor.send(main, null, READ);
    editor.awaitVersion(main);
    assertThat(editor.briefly(main)).containsExactly(FINDING);
  }

  @Test
  void foldersComeAndGoAndAScriptOutsideThemIsCheckedWhileOpen() throws IOException {
    Path empty = Files.createDirectory(temporary.resolve("empty"));
    editor.start("warning", empty).sync();
    assertThat(editor.published).isEmpty();
    changeFolders(List.of(Editor.folder(game)), List.of());
    assertThat(editor.briefly(main)).containsExactly(FINDING);
    changeFolders(List.of(), List.of(Editor.folder(game)));
    assertThat(editor.in(main)).isEmpty();
    editor.open(main, "\n" + READ);
    assertThat(editor.briefly(main)).containsExactly("unprotected-call 2:6");
    editor.shut(main);
    assertThat(editor.in(main)).isEmpty();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFolderThatIsOpenedThroughALinkKeepsThatName() throws IOException {
    Path link = Files.createSymbolicLink(temporary.resolve("link"), game);
    Path script = link.resolve(main.getFileName());
    editor.start("warning", link).open(script, "\n" + READ);
    assertThat(editor.briefly(script)).containsExactly("unprotected-call 2:6");
    assertThat(editor.in(main)).isEmpty();
  }

  @Test
  void aFindingInsideAPlaceIsListedOnThePlaceFile() throws IOException {
    Files.delete(main);
    Path place =
        write(
            "Game.rbxlx",
            """
        <roblox version="4"><Item class="ServerScriptService">
          <Properties><string name="Name">ServerScriptService</string></Properties>
          <Item class="Script"><Properties>
            <string name="Name">News</string><ProtectedString name="Source">%s</ProtectedString>
          </Properties></Item>
        </Item></roblox>
        """
                .formatted(READ));
    start();
    assertThat(editor.briefly(place)).containsExactly("unprotected-call 0:0");
    assertThat(editor.in(place).get(0).getMessage()).startsWith("ServerScriptService.News:2: ");
  }

  private void changeFolders(List<WorkspaceFolder> added, List<WorkspaceFolder> removed) {
    editor
        .server
        .getWorkspaceService()
        .didChangeWorkspaceFolders(
            new DidChangeWorkspaceFoldersParams(new WorkspaceFoldersChangeEvent(added, removed)));
    editor.sync();
  }

  @Test
  void aFileOpenedUnderAnotherSpellingIsListedOnce() {
    start();
    String spelling = Editor.uri(main).replace("Main", "%4Dain");
    editor
        .server
        .getTextDocumentService()
        .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(spelling, "luau", 1, READ)));
    assertThat(editor.sync().all())
        .filteredOn(file -> !file.getDiagnostics().isEmpty())
        .extracting(PublishDiagnosticsParams::getUri)
        .containsExactly(spelling);
  }
}
