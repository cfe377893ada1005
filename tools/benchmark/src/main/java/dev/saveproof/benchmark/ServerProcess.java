package dev.saveproof.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/** A {@code saveproof lsp} process, and the editor's side of the conversation. */
final class ServerProcess implements LanguageClient, AutoCloseable {
  private static final long PATIENCE_SECONDS = 300;

  private final Process process;
  private final LanguageServer server;
  private final BlockingQueue<PublishDiagnosticsParams> arrivals = new LinkedBlockingQueue<>();
  private final Map<String, List<Diagnostic>> findings = new ConcurrentHashMap<>();
  private int version;

  /** Returns once the game's findings have been published. */
  ServerProcess(String launcher, Path game, String minLevel) throws IOException {
    process = new ProcessBuilder(launcher, "lsp").redirectError(Redirect.INHERIT).start();
    Launcher<LanguageServer> connection =
        LSPLauncher.createClientLauncher(this, process.getInputStream(), process.getOutputStream());
    server = connection.getRemoteProxy();
    var unused = connection.startListening();
    InitializeParams params = new InitializeParams();
    params.setCapabilities(new ClientCapabilities());
    params.setInitializationOptions(Map.of("minLevel", minLevel));
    params.setWorkspaceFolders(List.of(new WorkspaceFolder(uri(game), "game")));
    answer(server.initialize(params));
    server.initialized(new InitializedParams());
    catchUp();
  }

  private static String uri(Path file) {
    return file.toUri().toASCIIString();
  }

  private static <T> T answer(CompletableFuture<T> request) {
    return request.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }

  /** The server answers a request only after publishing all that earlier messages cause. */
  void catchUp() {
    actions("file:///nowhere.luau", new Range(new Position(0, 0), new Position(0, 0)));
  }

  private List<Either<Command, CodeAction>> actions(String uri, Range range) {
    var params =
        new CodeActionParams(
            new TextDocumentIdentifier(uri), range, new CodeActionContext(List.of()));
    return answer(server.getTextDocumentService().codeAction(params));
  }

  /** Waits for the verdict on the first fix of an error. False if none is offered. */
  boolean verifyOneFix() {
    for (Map.Entry<String, List<Diagnostic>> file : findings().entrySet()) {
      for (Diagnostic finding : file.getValue()) {
        if (finding.getSeverity() == DiagnosticSeverity.Error) {
          for (Either<Command, CodeAction> action : actions(file.getKey(), finding.getRange())) {
            Command fix = action.getRight().getCommand();
            if (fix != null) {
              answer(
                  server
                      .getWorkspaceService()
                      .executeCommand(
                          new ExecuteCommandParams(fix.getCommand(), fix.getArguments())));
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  void open(Path file, String text) throws IOException, InterruptedException {
    server
        .getTextDocumentService()
        .didOpen(
            new DidOpenTextDocumentParams(
                new TextDocumentItem(uri(file), "luau", ++version, text)));
    awaitVersion();
  }

  /** Returns the milliseconds until the findings of every file are up to date. */
  double edit(Path file, Range range, String text) throws IOException, InterruptedException {
    var change =
        new DidChangeTextDocumentParams(
            new VersionedTextDocumentIdentifier(uri(file), ++version),
            List.of(new TextDocumentContentChangeEvent(range, text)));
    long start = System.nanoTime();
    server.getTextDocumentService().didChange(change);
    awaitVersion();
    return (System.nanoTime() - start) / 1e6;
  }

  private void awaitVersion() throws IOException, InterruptedException {
    while (true) {
      PublishDiagnosticsParams next = arrivals.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
      if (next == null) {
        throw new IOException("the language server does not answer");
      }
      for (Diagnostic problem : next.getDiagnostics()) {
        if (problem.getMessage().contains("internal error")) {
          throw new IOException(problem.getMessage());
        }
      }
      if (Objects.equals(next.getVersion(), version)) {
        return;
      }
    }
  }

  void shut(Path file) {
    server
        .getTextDocumentService()
        .didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri(file))));
    catchUp();
  }

  Map<String, List<Diagnostic>> findings() {
    return new TreeMap<>(findings);
  }

  /** The heap after a full collection. */
  double liveMegabytes() throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram =
        new ProcessBuilder(jcmd, Long.toString(process.pid()), "GC.class_histogram").start();
    return figure(
            "(?m)^Total\\s+\\d+\\s+(\\d+)",
            new String(histogram.getInputStream().readAllBytes(), UTF_8))
        / (1 << 20);
  }

  double residentMegabytes() throws IOException {
    return figure(
            "VmRSS:\\s+(\\d+)",
            Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")))
        / 1024;
  }

  private static double figure(String pattern, String text) throws IOException {
    Matcher found = Pattern.compile(pattern).matcher(text);
    if (!found.find()) {
      throw new IOException("cannot read the language server's memory");
    }
    return Double.parseDouble(found.group(1));
  }

  @Override
  public void close() {
    try {
      answer(server.shutdown());
      server.exit();
      answer(process.onExit());
    } finally {
      process.destroy();
    }
  }

  @Override
  public void publishDiagnostics(PublishDiagnosticsParams params) {
    findings.compute(
        params.getUri(),
        (uri, old) -> params.getDiagnostics().isEmpty() ? null : params.getDiagnostics());
    arrivals.add(params);
  }

  @Override
  public CompletableFuture<ApplyWorkspaceEditResponse> applyEdit(ApplyWorkspaceEditParams params) {
    return CompletableFuture.completedFuture(new ApplyWorkspaceEditResponse(false));
  }

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams params) {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void showMessage(MessageParams params) {}

  @Override
  public void logMessage(MessageParams params) {}

  @Override
  public void telemetryEvent(Object event) {}
}
