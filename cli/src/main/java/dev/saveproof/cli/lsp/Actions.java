package dev.saveproof.cli.lsp;

import com.google.gson.JsonPrimitive;
import dev.saveproof.core.editor.Change;
import dev.saveproof.core.editor.EditorSession;
import dev.saveproof.core.editor.Extent;
import dev.saveproof.core.editor.Offer;
import dev.saveproof.core.editor.Problem;
import dev.saveproof.core.editor.Repair;
import dev.saveproof.core.fix.FixStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;

/**
 * Quick fixes. A patch that has its verdict comes as an edit. One that is still being verified
 * comes as a command, which waits for the verdict.
 */
final class Actions {
  static final String APPLY = "saveproof.applyFix";
  private static final String ANYWAY = "Apply anyway";

  private final LanguageClient client;
  private final EditorSession session;
  private final Diagnostics diagnostics;
  private final Uris uris;
  private final boolean takesVersions;

  Actions(
      LanguageClient client,
      EditorSession session,
      Diagnostics diagnostics,
      Uris uris,
      boolean takesVersions) {
    this.client = client;
    this.session = session;
    this.diagnostics = diagnostics;
    this.uris = uris;
    this.takesVersions = takesVersions;
  }

  CompletableFuture<List<Either<Command, CodeAction>>> offer(CodeActionParams params) {
    Path path = Uris.path(params.getTextDocument().getUri()).orElse(null);
    List<String> kinds = params.getContext().getOnly();
    if (path == null
        || (kinds != null
            && !kinds.contains(CodeActionKind.QuickFix)
            && !kinds.contains(CodeActionKind.Empty))) {
      return CompletableFuture.completedFuture(List.of());
    }
    Range range = params.getRange();
    return cancellable(
        session.offers(
            new Extent(path, Ranges.caret(range.getStart()), Ranges.caret(range.getEnd()))),
        offers -> CompletableFuture.completedFuture(actions(offers)));
  }

  /** Passes the editor's cancelling of a request on to the work that it waits for. */
  private static <T, R> CompletableFuture<R> cancellable(
      CompletableFuture<T> work, Function<T, CompletableFuture<R>> next) {
    CompletableFuture<R> answer = work.thenCompose(next);
    var unused = answer.whenComplete((result, failure) -> work.cancel(false));
    return answer;
  }

  private List<Either<Command, CodeAction>> actions(List<Offer> offers) {
    List<CodeAction> actions = new ArrayList<>();
    for (Offer offer : offers) {
      Repair repair = offer.repair();
      if (repair != null && repair.status() != FixStatus.REJECTED) {
        actions.add(fix(offer.problem(), repair));
      }
    }
    for (Offer offer : offers) {
      if (!offer.allowComment().isEmpty()) {
        CodeAction allow = action("Allow " + offer.problem().rule() + " here", offer.problem());
        allow.setEdit(edit(offer.allowComment()));
        actions.add(allow);
      }
    }
    return actions.stream().map(Either::<Command, CodeAction>forRight).toList();
  }

  private CodeAction fix(Problem problem, Repair repair) {
    FixStatus status = repair.status();
    if (status == null) {
      CodeAction action = action("Verify and fix: " + repair.summary(), problem);
      action.setCommand(new Command(action.getTitle(), APPLY, List.of(repair.id())));
      return action;
    }
    boolean isVerified = status == FixStatus.VERIFIED;
    CodeAction action =
        action(
            (isVerified ? "Verified fix: " : "Unverified fix: ")
                + repair.summary()
                + " ("
                + repair.evidence()
                + ")",
            problem);
    action.setEdit(edit(repair.changes()));
    action.setIsPreferred(isVerified);
    return action;
  }

  private CodeAction action(String title, Problem problem) {
    CodeAction action = new CodeAction(title);
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(List.of(diagnostics.of(problem)));
    return action;
  }

  CompletableFuture<Object> apply(ExecuteCommandParams params) {
    List<Object> arguments = Objects.requireNonNullElse(params.getArguments(), List.of());
    if (!APPLY.equals(params.getCommand())
        || arguments.size() != 1
        || !(arguments.get(0) instanceof JsonPrimitive id && id.isNumber())) {
      throw new ResponseErrorException(
          new ResponseError(ResponseErrorCode.InvalidParams, "no such fix was offered", null));
    }
    return conclude(id.getAsInt(), false);
  }

  private CompletableFuture<Object> conclude(int id, boolean isConfirmed) {
    return cancellable(
        session.awaitRepair(id),
        found -> {
          Repair repair = found.orElse(null);
          if (repair == null) {
            return tell(
                MessageType.Warning,
                "the code has changed, so the fix was not applied; choose it again");
          }
          if (repair.status() == FixStatus.REJECTED) {
            return tell(
                MessageType.Warning, "the fix was rejected, and not applied: " + repair.evidence());
          }
          if (repair.status() == FixStatus.VERIFIED || isConfirmed) {
            return write(repair);
          }
          ShowMessageRequestParams question =
              new ShowMessageRequestParams(List.of(new MessageActionItem(ANYWAY)));
          question.setType(MessageType.Warning);
          question.setMessage(
              "saveproof: this fix could not be verified: " + plain(repair.evidence()));
          return client
              .showMessageRequest(question)
              .thenCompose(
                  choice ->
                      choice == null
                          ? CompletableFuture.completedFuture(null)
                          : conclude(id, true));
        });
  }

  private CompletableFuture<Object> write(Repair repair) {
    String done =
        repair.status() == FixStatus.VERIFIED
            ? "verified and applied: " + repair.evidence()
            : "applied, unverified";
    return client
        .applyEdit(new ApplyWorkspaceEditParams(edit(repair.changes()), repair.summary()))
        .thenCompose(
            response ->
                response.isApplied()
                    ? tell(MessageType.Info, done)
                    : tell(MessageType.Warning, "the editor did not apply the fix"));
  }

  private CompletableFuture<Object> tell(MessageType type, String message) {
    client.showMessage(new MessageParams(type, "saveproof: " + plain(message)));
    return CompletableFuture.completedFuture(null);
  }

  /**
   * Evidence quotes the game, and VS Code makes a link of any {@code [text](target)} in a message.
   */
  private static String plain(String message) {
    return message.replace("](", "] (");
  }

  private WorkspaceEdit edit(List<Change> changes) {
    Map<String, List<TextEdit>> byFile = new LinkedHashMap<>();
    List<Either<TextDocumentEdit, ResourceOperation>> versioned = new ArrayList<>();
    for (Change change : changes) {
      String uri = uris.of(change.extent().path());
      List<TextEdit> edits = byFile.get(uri);
      if (edits == null) {
        edits = new ArrayList<>();
        byFile.put(uri, edits);
        versioned.add(
            Either.forLeft(
                new TextDocumentEdit(
                    new VersionedTextDocumentIdentifier(uri, change.version()), edits)));
      }
      edits.add(new TextEdit(Ranges.of(change.extent()), change.text()));
    }
    return takesVersions ? new WorkspaceEdit(versioned) : new WorkspaceEdit(byFile);
  }
}
