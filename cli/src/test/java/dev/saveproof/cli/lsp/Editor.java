package dev.saveproof.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKindCapabilities;
import org.eclipse.lsp4j.CodeActionLiteralSupportCapabilities;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/** A client, joined by pipes to a real server. */
public final class Editor implements LanguageClient, AutoCloseable {
  final LanguageServer server;
  final CompletableFuture<Boolean> leftInOrder = new CompletableFuture<>();
  final List<PublishDiagnosticsParams> published = new CopyOnWriteArrayList<>();
  final List<String> messages = new CopyOnWriteArrayList<>();
  final List<WorkspaceEdit> applied = new CopyOnWriteArrayList<>();
  private final Map<String, PublishDiagnosticsParams> latest = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Pipe requests = Pipe.open();
  private final Pipe answers = Pipe.open();
  private int version;

  public Editor() throws IOException {
    threads.execute(
        () ->
            leftInOrder.complete(
                Connection.serve(
                    Channels.newInputStream(requests.source()),
                    Channels.newOutputStream(answers.sink()))));
    Launcher<LanguageServer> launcher =
        LSPLauncher.createClientLauncher(
            this,
            Channels.newInputStream(answers.source()),
            Channels.newOutputStream(requests.sink()),
            threads,
            null);
    server = launcher.getRemoteProxy();
    var unused = launcher.startListening();
  }

  public Editor start(String minLevel, Path... folders) {
    CodeActionCapabilities actions = new CodeActionCapabilities();
    actions.setCodeActionLiteralSupport(
        new CodeActionLiteralSupportCapabilities(new CodeActionKindCapabilities(List.of(""))));
    TextDocumentClientCapabilities documents = new TextDocumentClientCapabilities();
    documents.setCodeAction(actions);
    WorkspaceEditCapabilities edits = new WorkspaceEditCapabilities();
    edits.setDocumentChanges(true);
    WorkspaceClientCapabilities workspace = new WorkspaceClientCapabilities();
    workspace.setWorkspaceEdit(edits);
    InitializeParams params = new InitializeParams();
    params.setCapabilities(new ClientCapabilities(workspace, documents, null));
    params.setInitializationOptions(Map.of("minLevel", minLevel));
    params.setWorkspaceFolders(Stream.of(folders).map(Editor::folder).toList());
    answer(server.initialize(params));
    server.initialized(new InitializedParams());
    return this;
  }

  static WorkspaceFolder folder(Path path) {
    return new WorkspaceFolder(uri(path), "game");
  }

  static String uri(Path path) {
    return path.toUri().toASCIIString();
  }

  static <T> T answer(CompletableFuture<T> request) {
    return request.orTimeout(2, TimeUnit.MINUTES).join();
  }

  /** Like {@link #type}, returns once the server has published for this version. */
  void open(Path file, String text) {
    server
        .getTextDocumentService()
        .didOpen(
            new DidOpenTextDocumentParams(
                new TextDocumentItem(uri(file), "luau", ++version, text)));
    awaitVersion(file);
  }

  void type(Path file, int line, int column, String text) {
    send(file, new Range(new Position(line, column), new Position(line, column)), text);
    awaitVersion(file);
  }

  /** Without a range, replaces the whole text. */
  void send(Path file, Range range, String text) {
    var change = new TextDocumentContentChangeEvent(range, text);
    server
        .getTextDocumentService()
        .didChange(
            new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(uri(file), ++version), List.of(change)));
  }

  void awaitVersion(Path file) {
    await(
        () ->
            latest.containsKey(uri(file))
                && Objects.equals(latest.get(uri(file)).getVersion(), version));
  }

  void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime())
          .as("still waiting, with %s and %s", latest, messages)
          .isLessThan(deadline);
      LockSupport.parkNanos(2_000_000);
    }
  }

  void shut(Path file) {
    server
        .getTextDocumentService()
        .didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri(file))));
    sync();
  }

  void sawOnDisk(Path file, FileChangeType change) {
    server
        .getWorkspaceService()
        .didChangeWatchedFiles(
            new DidChangeWatchedFilesParams(List.of(new FileEvent(uri(file), change))));
    sync();
  }

  /** An answer to a request comes after all that earlier messages cause. */
  public Editor sync() {
    actions(Path.of("nowhere.luau").toAbsolutePath(), 0);
    return this;
  }

  List<CodeAction> actions(Path file, int line) {
    Range range = new Range(new Position(line, 0), new Position(line, 999));
    var params =
        new CodeActionParams(
            new TextDocumentIdentifier(uri(file)), range, new CodeActionContext(List.of()));
    return answer(server.getTextDocumentService().codeAction(params)).stream()
        .map(Either::getRight)
        .toList();
  }

  List<Diagnostic> in(Path file) {
    return latest.containsKey(uri(file)) ? latest.get(uri(file)).getDiagnostics() : List.of();
  }

  /** Each as in "unprotected-call 2:6", counted from 0. */
  List<String> briefly(Path file) {
    return in(file).stream()
        .map(
            found ->
                found.getCode().getLeft()
                    + " "
                    + found.getRange().getStart().getLine()
                    + ":"
                    + found.getRange().getStart().getCharacter())
        .toList();
  }

  public Collection<PublishDiagnosticsParams> all() {
    return latest.values();
  }

  void hangUp() throws IOException {
    requests.sink().close();
  }

  @Override
  public void close() throws IOException {
    hangUp();
    answer(leftInOrder);
    answers.sink().close();
    threads.shutdown();
    assertThat(messages).noneMatch(message -> message.contains("internal error"));
  }

  @Override
  public void publishDiagnostics(PublishDiagnosticsParams params) {
    published.add(params);
    latest.put(params.getUri(), params);
  }

  @Override
  public CompletableFuture<ApplyWorkspaceEditResponse> applyEdit(ApplyWorkspaceEditParams params) {
    applied.add(params.getEdit());
    return CompletableFuture.completedFuture(new ApplyWorkspaceEditResponse(true));
  }

  @Override
  public void showMessage(MessageParams params) {
    messages.add(params.getMessage());
  }

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams params) {
    messages.add(params.getMessage());
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void logMessage(MessageParams params) {}

  @Override
  public void telemetryEvent(Object event) {}
}
