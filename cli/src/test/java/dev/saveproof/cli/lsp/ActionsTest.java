package dev.saveproof.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ActionsTest {
  private static final String SAVES =
      """
      local Players = game:GetService("Players")
      local store = game:GetService("DataStoreService"):GetDataStore("Pièces")
      local coins = {}
      Players.PlayerAdded:Connect(function(player)
        local ok, saved = pcall(store.GetAsync, store, player.UserId)
        coins[player] = ok and saved or 0
      end)
      Players.PlayerRemoving:Connect(function(player)
        pcall(store.SetAsync, store, player.UserId, coins[player])
      end)
      """
          .replace("\n", "\r\n");
  private static final String RULE = "default-on-failed-load";

  @TempDir Path game;
  private Path script;
  private Editor editor;

  @BeforeEach
  void openUnsavedScript() throws IOException {
    script = Files.writeString(game.resolve("Saves.server.luau"), "");
    editor = new Editor().start("error", game);
    editor.open(script, SAVES);
  }

  @AfterEach
  void leave() throws IOException {
    editor.close();
  }

  @Test
  void aFixIsVerifiedBeforeItIsAppliedAndThenOfferedAsVerified() {
    editor.type(script, 0, 0, "-- é\r\n");
    Editor.answer(execute(action(5, "Verify and fix: ")));
    assertThat(editor.messages).singleElement().asString().contains("verified and applied");
    CodeAction verified = action(5, "Verified fix: ");
    assertThat(verified.getIsPreferred()).isTrue();
    assertThat(editor.applied).containsExactly(verified.getEdit());
    apply(verified.getEdit());
    assertThat(editor.briefly(script))
        .noneMatch(found -> found.startsWith(RULE) || found.startsWith("syntax-error"));
  }

  @Test
  void aFixForCodeThatHasChangedIsNotApplied() {
    CodeAction stale = action(4, "Verify and fix: ");
    editor.type(script, 0, 0, "\r\n");
    Editor.answer(execute(stale));
    assertThat(editor.applied).isEmpty();
    assertThat(editor.messages).singleElement().asString().contains("the code has changed");
  }

  @Test
  void aFixThatCannotBeVerifiedAsksFirst() {
    editor.type(script, 0, 0, "if os.time() > 0 then return end ");
    Editor.answer(execute(action(4, "Verify and fix: ")));
    assertThat(editor.applied).isEmpty();
    assertThat(editor.messages).singleElement().asString().contains("could not be verified");
    assertThat(action(4, "Unverified fix: ").getIsPreferred()).isFalse();
  }

  @Test
  void aCancelledFixIsNotApplied() {
    CodeAction pending = action(4, "Verify and fix: ");
    execute(pending).cancel(true);
    editor.await(() -> editor.actions(script, 4).get(0).getTitle().startsWith("Verified fix: "));
    assertThat(editor.sync().applied).isEmpty();
  }

  @Test
  void allowHereSilencesTheFinding() {
    CodeAction allow = action(4, "Allow " + RULE + " here");
    TextDocumentEdit edit = allow.getEdit().getDocumentChanges().get(0).getLeft();
    assertThat(edit.getTextDocument().getVersion()).isEqualTo(1);
    assertThat(edit.getEdits().get(0).getNewText())
        .isEqualTo("  -- saveproof: allow(" + RULE + ")\r\n");
    apply(allow.getEdit());
    assertThat(editor.briefly(script)).noneMatch(found -> found.startsWith(RULE));
  }

  @Test
  void nothingIsOfferedAwayFromFindingsOrInHalfTypedCode() {
    assertThat(editor.actions(script, 2)).isEmpty();
    editor.type(script, 0, 0, "if ");
    assertThat(editor.actions(script, 4)).isEmpty();
  }

  private CodeAction action(int line, String title) {
    List<CodeAction> actions = editor.actions(script, line);
    assertThat(actions).extracting(CodeAction::getTitle).anyMatch(each -> each.startsWith(title));
    return actions.stream()
        .filter(action -> action.getTitle().startsWith(title))
        .findFirst()
        .orElseThrow();
  }

  private CompletableFuture<Object> execute(CodeAction action) {
    Command command = action.getCommand();
    return editor
        .server
        .getWorkspaceService()
        .executeCommand(new ExecuteCommandParams(command.getCommand(), command.getArguments()));
  }

  private void apply(WorkspaceEdit edit) {
    List<TextEdit> edits = new ArrayList<>(edit.getDocumentChanges().get(0).getLeft().getEdits());
    edits.sort(Comparator.comparing(each -> Ranges.caret(each.getRange().getStart())));
    Collections.reverse(edits);
    edits.forEach(each -> editor.send(script, each.getRange(), each.getNewText()));
    editor.awaitVersion(script);
  }
}
