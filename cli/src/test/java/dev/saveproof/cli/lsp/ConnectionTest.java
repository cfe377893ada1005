package dev.saveproof.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.junit.jupiter.api.Test;

class ConnectionTest {
  @Test
  void refusesRequestsBeforeInitializeAndAfterShutdown() throws IOException {
    try (Editor editor = new Editor()) {
      assertRefused(editor::sync, ResponseErrorCode.ServerNotInitialized);
      editor.start("warning").sync();
      assertRefused(() -> editor.start("warning"), ResponseErrorCode.InvalidRequest);
      var unknown = new ExecuteCommandParams("other", List.of());
      assertRefused(
          () -> Editor.answer(editor.server.getWorkspaceService().executeCommand(unknown)),
          ResponseErrorCode.InvalidParams);
      var symbols = new WorkspaceSymbolParams("save");
      assertRefused(
          () -> Editor.answer(editor.server.getWorkspaceService().symbol(symbols)),
          ResponseErrorCode.MethodNotFound);
      Editor.answer(editor.server.shutdown());
      assertRefused(editor::sync, ResponseErrorCode.InvalidRequest);
      editor.server.exit();
      assertThat(Editor.answer(editor.leftInOrder)).isTrue();
    }
  }

  @Test
  void endsWhenTheEditorExitsOrVanishesWithoutAShutdown() throws IOException {
    try (Editor exiting = new Editor().start("warning");
        Editor vanishing = new Editor().start("warning")) {
      exiting.server.exit();
      vanishing.hangUp();
      assertThat(Editor.answer(exiting.leftInOrder)).isFalse();
      assertThat(Editor.answer(vanishing.leftInOrder)).isFalse();
    }
  }

  private static void assertRefused(Runnable request, ResponseErrorCode code) {
    assertThatThrownBy(request::run)
        .cause()
        .isInstanceOfSatisfying(
            ResponseErrorException.class,
            refusal -> assertThat(refusal.getResponseError().getCode()).isEqualTo(code.getValue()));
  }
}
