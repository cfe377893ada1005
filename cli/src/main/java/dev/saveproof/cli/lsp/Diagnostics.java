package dev.saveproof.cli.lsp;

import dev.saveproof.core.editor.EditorSession;
import dev.saveproof.core.editor.Problem;
import dev.saveproof.core.support.SaveproofException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticCodeDescription;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** Sends problems to the editor. */
final class Diagnostics implements EditorSession.Listener, AutoCloseable {
  private final LanguageClient client;
  private final Uris uris;
  private final RulePages pages = new RulePages();

  /** Where each file's problems were last sent, if it has any. */
  private final Map<Path, String> shownAt = new HashMap<>();

  private boolean isClosed;

  Diagnostics(LanguageClient client, Uris uris) {
    this.client = client;
    this.uris = uris;
  }

  @Override
  public synchronized void publish(Path file, @Nullable Integer version, List<Problem> problems) {
    if (isClosed) {
      return;
    }
    String uri = uris.of(file);
    String earlier = problems.isEmpty() ? shownAt.remove(file) : shownAt.put(file, uri);
    if (earlier != null && !earlier.equals(uri)) {
      // An editor that opens the file under another spelling would list its problems twice.
      client.publishDiagnostics(new PublishDiagnosticsParams(earlier, List.of()));
    }
    client.publishDiagnostics(
        new PublishDiagnosticsParams(uri, problems.stream().map(this::of).toList(), version));
  }

  @Override
  public synchronized void fail(SaveproofException failure) {
    if (!isClosed) {
      client.showMessage(
          new MessageParams(MessageType.Error, "saveproof: " + failure.getMessage()));
    }
  }

  /** Nothing is sent after this, not even by work that is being cut short. */
  @Override
  public synchronized void close() {
    isClosed = true;
    pages.close();
  }

  Diagnostic of(Problem problem) {
    DiagnosticSeverity severity =
        switch (problem.level()) {
          case ERROR -> DiagnosticSeverity.Error;
          case WARNING -> DiagnosticSeverity.Warning;
          case NOTE -> DiagnosticSeverity.Information;
        };
    Diagnostic diagnostic =
        new Diagnostic(Ranges.of(problem.extent()), problem.message(), severity, "saveproof");
    String rule = problem.rule();
    diagnostic.setCode(rule == null ? "not-checked" : rule);
    Path page = rule == null ? null : pages.of(rule);
    if (page != null) {
      diagnostic.setCodeDescription(new DiagnosticCodeDescription(uris.of(page)));
    }
    diagnostic.setRelatedInformation(problem.trace().stream().map(this::related).toList());
    return diagnostic;
  }

  private DiagnosticRelatedInformation related(Problem.Related step) {
    Location location = new Location(uris.of(step.extent().path()), Ranges.of(step.extent()));
    return new DiagnosticRelatedInformation(location, step.text());
  }
}
