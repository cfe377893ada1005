package dev.saveproof.cli.lsp;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;

/** Serves one editor over a pair of streams, and holds it to the protocol's order of events. */
public final class Connection {
  /** The library answers the protocol's other requests with an internal error. */
  private static final Set<String> REQUESTS =
      Set.of("initialize", "shutdown", "textDocument/codeAction", "workspace/executeCommand");

  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private MessageConsumer replies = message -> {};
  private boolean isInitialized;
  private volatile boolean isShutDown;

  private Connection() {}

  /** Returns when the editor leaves, and tells whether it asked for a shutdown first. */
  public static boolean serve(InputStream in, OutputStream out) {
    return new Connection().run(in, out);
  }

  private boolean run(InputStream in, OutputStream out) {
    ExecutorService reader =
        Executors.newSingleThreadExecutor(
            work -> {
              Thread thread = new Thread(() -> read(work), "saveproof-protocol");
              thread.setDaemon(true);
              return thread;
            });
    try (Server server = new Server()) {
      Launcher<LanguageClient> launcher =
          new LSPLauncher.Builder<LanguageClient>()
              .setLocalService(server)
              .setRemoteInterface(LanguageClient.class)
              .setInput(in)
              .setOutput(out)
              .setExecutorService(reader)
              .wrapMessages(
                  next ->
                      next instanceof RemoteEndpoint endpoint
                          ? message -> receive(message, endpoint)
                          : outgoing(next))
              .create();
      server.connect(launcher.getRemoteProxy());
      var unused = launcher.startListening();
      reader.shutdown();
      return ended.join();
    }
  }

  private void read(Runnable untilEndOfInput) {
    try {
      untilEndOfInput.run();
    } finally {
      ended.complete(isShutDown);
    }
  }

  private MessageConsumer outgoing(MessageConsumer stream) {
    replies = stream;
    return stream;
  }

  private void receive(Message message, RemoteEndpoint endpoint) {
    if (message instanceof RequestMessage request) {
      boolean isInitialize = request.getMethod().equals("initialize");
      if (!isInitialized && !isInitialize) {
        refuse(request, ResponseErrorCode.ServerNotInitialized, "the server is not initialized");
      } else if (isShutDown || (isInitialized && isInitialize)) {
        refuse(request, ResponseErrorCode.InvalidRequest, "it is too late for this request");
      } else if (!REQUESTS.contains(request.getMethod())) {
        refuse(request, ResponseErrorCode.MethodNotFound, "saveproof does not serve this request");
      } else {
        isInitialized = true;
        isShutDown = request.getMethod().equals("shutdown");
        endpoint.consume(request);
      }
    } else if (message instanceof NotificationMessage notice && notice.getMethod().equals("exit")) {
      ended.complete(isShutDown);
    } else if (isInitialized && !isShutDown) {
      endpoint.consume(message);
    }
  }

  private void refuse(RequestMessage request, ResponseErrorCode code, String reason) {
    ResponseMessage response = new ResponseMessage();
    response.setRawId(request.getRawId());
    response.setError(new ResponseError(code, reason, null));
    replies.consume(response);
  }
}
