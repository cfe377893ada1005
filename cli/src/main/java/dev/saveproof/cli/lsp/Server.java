package dev.saveproof.cli.lsp;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.editor.Buffer;
import dev.saveproof.core.editor.Document;
import dev.saveproof.core.editor.EditorSession;
import dev.saveproof.core.report.Words;
import dev.saveproof.core.support.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** Turns the editor's messages into calls on a session. */
@SuppressWarnings("NullAway.Init") // Connection lets nothing through before initialize.
final class Server implements LanguageServer, AutoCloseable {
  private static final String WATCHED = "**/*.{lua,luau,json,jsonc,toml,rbxl,rbxlx,rbxm,rbxmx}";

  private final Uris uris = new Uris();

  private LanguageClient client;
  private InitializeParams greeting;
  private @Nullable EditorSession session;
  private Diagnostics diagnostics;
  private Actions actions;

  void connect(LanguageClient editor) {
    client = editor;
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    greeting = params;
    diagnostics = new Diagnostics(client, uris);
    session = new EditorSession(minLevel(params.getInitializationOptions()), diagnostics);
    actions =
        new Actions(
            client,
            session,
            diagnostics,
            uris,
            workspace()
                .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                .map(WorkspaceEditCapabilities::getDocumentChanges)
                .orElse(false));

    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    ServerCapabilities capabilities = new ServerCapabilities();
    capabilities.setTextDocumentSync(sync);
    capabilities.setWorkspace(new WorkspaceServerCapabilities(folders));
    if (takesCodeActions()) {
      capabilities.setCodeActionProvider(new CodeActionOptions(List.of(CodeActionKind.QuickFix)));
      capabilities.setExecuteCommandProvider(new ExecuteCommandOptions(List.of(Actions.APPLY)));
    }
    return CompletableFuture.completedFuture(
        new InitializeResult(capabilities, new ServerInfo("saveproof", Version.CURRENT)));
  }

  private Level minLevel(@Nullable Object options) {
    if (options instanceof JsonObject object
        && object.get("minLevel") instanceof JsonPrimitive named) {
      for (Level level : Level.values()) {
        if (Words.of(level).equals(named.getAsString())) {
          return level;
        }
      }
      client.showMessage(
          new MessageParams(
              MessageType.Warning, "saveproof: minLevel must be error, warning or note"));
    }
    return CheckOptions.DEFAULT.minLevel();
  }

  private Optional<WorkspaceClientCapabilities> workspace() {
    return Optional.ofNullable(greeting.getCapabilities()).map(ClientCapabilities::getWorkspace);
  }

  private boolean takesCodeActions() {
    return Optional.ofNullable(greeting.getCapabilities())
        .map(ClientCapabilities::getTextDocument)
        .map(TextDocumentClientCapabilities::getCodeAction)
        .map(CodeActionCapabilities::getCodeActionLiteralSupport)
        .isPresent();
  }

  @Override
  @SuppressWarnings("deprecation") // Older editors name their one folder in rootUri.
  public void initialized(InitializedParams params) {
    List<WorkspaceFolder> folders = greeting.getWorkspaceFolders();
    if (folders == null) {
      String root = greeting.getRootUri();
      folders = root == null ? List.of() : List.of(new WorkspaceFolder(root, ""));
    }
    session().changeFolders(paths(folders), List.of());
    if (workspace()
        .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
        .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
        .orElse(false)) {
      var watchers =
          new DidChangeWatchedFilesRegistrationOptions(
              List.of(new FileSystemWatcher(Either.forLeft(WATCHED))));
      Registration registration =
          new Registration("files", "workspace/didChangeWatchedFiles", watchers);
      var unused = client.registerCapability(new RegistrationParams(List.of(registration)));
    }
  }

  private static List<Path> paths(List<WorkspaceFolder> folders) {
    return folders.stream().flatMap(folder -> Uris.path(folder.getUri()).stream()).toList();
  }

  private EditorSession session() {
    return requireNonNull(session);
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    close();
    return CompletableFuture.completedFuture(null);
  }

  /** {@link Connection} hears it first. */
  @Override
  public void exit() {}

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public void close() {
    if (session != null) {
      diagnostics.close();
      session.close();
    }
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return new Documents();
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return new Folders();
  }

  private final class Documents implements TextDocumentService {
    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
      TextDocumentItem item = params.getTextDocument();
      uris.open(item.getUri())
          .ifPresent(
              path ->
                  session().put(path, new Document(item.getVersion(), Buffer.of(item.getText()))));
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
      Path path = Uris.path(params.getTextDocument().getUri()).orElse(null);
      Document document = path == null ? null : session().document(path);
      if (path == null || document == null) {
        return;
      }
      Buffer text = document.text();
      for (TextDocumentContentChangeEvent change : params.getContentChanges()) {
        Range range = change.getRange();
        text =
            range == null
                ? Buffer.of(change.getText())
                : text.replace(
                    Ranges.caret(range.getStart()), Ranges.caret(range.getEnd()), change.getText());
      }
      session().put(path, new Document(params.getTextDocument().getVersion(), text));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
      Uris.path(params.getTextDocument().getUri()).ifPresent(session()::remove);
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
      session().diskChanged();
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(
        CodeActionParams params) {
      return actions.offer(params);
    }
  }

  private final class Folders implements WorkspaceService {
    /** The one setting is given at the start. */
    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {}

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
      session().diskChanged();
    }

    @Override
    public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
      session()
          .changeFolders(
              paths(params.getEvent().getAdded()), paths(params.getEvent().getRemoved()));
    }

    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
      return actions.apply(params);
    }
  }
}
