package dev.saveproof.core.editor;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.FailOn;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.disk.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An editor's folders and documents. No method waits for an analysis: one thread takes in all that
 * has happened since it last looked, and drops work that a newer edit has overtaken.
 */
public final class EditorSession implements AutoCloseable {
  /** How long typing must pause before the spare work starts. */
  private static final long PAUSE_MILLIS = 400;

  /** Under a stream of edits, findings are still published this often. */
  private static final long MAX_SILENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final long MIN_POLL_MILLIS = 2_000;

  /** Waiting this many times as long as a look at the disk takes keeps an idle editor cool. */
  private static final int POLL_FACTOR = 200;

  /**
   * Analyses that are repeated at first, so that Java has compiled them before the typing starts.
   */
  private static final int REHEARSALS = 30;

  private static final long MAX_REHEARSAL_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final ScheduledThreadPoolExecutor worker = Daemon.named("saveproof-editor");
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();
  private final Map<Path, Document> documents = new ConcurrentHashMap<>();
  private final AtomicBoolean hasNews = new AtomicBoolean();
  private final AtomicBoolean hasDiskNews = new AtomicBoolean();
  private final Trials trials = new Trials();
  private final Listener listener;
  private final Board board;

  // The worker's own.
  private Future<?> spareWork = CompletableFuture.completedFuture(null);
  private long silentSince;
  private boolean isUpToDate = true;
  private int rehearsals;
  private long rehearsalNanos;

  /** Hears from the session's thread. */
  public interface Listener {
    /** Takes all of a file's problems, and its version if it is open. */
    void publish(Path file, @Nullable Integer version, List<Problem> problems);

    /** Hears of a fault in the session itself. */
    void fail(SaveproofException failure);
  }

  public EditorSession(Level minLevel, Listener listener) {
    this.listener = listener;
    board = new Board(new CheckOptions(minLevel, FailOn.NEVER), listener, trials);
  }

  public void changeFolders(List<Path> added, List<Path> removed) {
    removed.forEach(folders::remove);
    folders.addAll(added);
    wake();
  }

  /** Opens or changes a document. Files other than scripts are read from disk alone. */
  public void put(Path file, Document document) {
    if (Names.isScript(String.valueOf(file.getFileName()))) {
      if (documents.put(file, document) == null) {
        hasDiskNews.set(true);
      }
      wake();
    }
  }

  public @Nullable Document document(Path file) {
    return documents.get(file);
  }

  public void remove(Path file) {
    documents.remove(file);
    diskChanged();
  }

  /** Hastens the next look at the disk, which also happens unasked. */
  public void diskChanged() {
    hasDiskNews.set(true);
    wake();
  }

  /** Cancelling the answer before its turn comes spares the work. */
  public CompletableFuture<List<Offer>> offers(Extent extent) {
    return afterUpdate(() -> board.offers(extent));
  }

  /** Waits for a repair's verdict. Empty if the code has changed since it was offered. */
  public CompletableFuture<Optional<Repair>> awaitRepair(int id) {
    return afterUpdate(() -> Optional.ofNullable(trials.numbered(id)))
        .thenCompose(
            trial ->
                trial
                    .map(found -> found.outcome().handle((tried, ended) -> true))
                    .orElse(CompletableFuture.completedFuture(true)))
        .thenCompose(
            unused ->
                afterUpdate(
                    () -> {
                      if (board.look()) {
                        board.update(Board.Effort.LEAST, () -> false);
                      }
                      return Optional.ofNullable(board.repair(id));
                    }));
  }

  private <T> CompletableFuture<T> afterUpdate(Supplier<T> question) {
    return CompletableFuture.supplyAsync(
        () -> {
          catchUp(() -> false);
          return question.get();
        },
        worker);
  }

  private void wake() {
    if (!hasNews.getAndSet(true)) {
      worker.execute(
          guarded(
              () ->
                  catchUp(
                      () -> hasNews.get() && System.nanoTime() - silentSince < MAX_SILENCE_NANOS)));
    }
  }

  private void catchUp(BooleanSupplier isAbandoned) {
    if (!hasNews.getAndSet(false)) {
      return;
    }
    if (isUpToDate) {
      silentSince = System.nanoTime();
    }
    board.set(Set.copyOf(folders), Map.copyOf(documents));
    if (hasDiskNews.getAndSet(false)) {
      board.look();
    }
    isUpToDate = board.update(Board.Effort.LEAST, isAbandoned);
    later(this::settle, rehearsals == 0 ? 0 : PAUSE_MILLIS);
  }

  /**
   * Analyses what edits were judged not to change, so that no misjudgement could outlast a pause.
   */
  private void settle() {
    if (rehearsals < REHEARSALS && rehearsalNanos < MAX_REHEARSAL_NANOS) {
      long start = System.nanoTime();
      board.update(Board.Effort.EVERY_PLACE, hasNews::get);
      rehearsals++;
      rehearsalNanos += System.nanoTime() - start;
      later(this::settle, 0);
    } else {
      board.update(Board.Effort.EVERY_EDITED_PLACE, hasNews::get);
      later(this::poll, MIN_POLL_MILLIS);
    }
  }

  /** Some editors tell of no changes on disk, and none tells of those outside its folders. */
  private void poll() {
    long start = System.nanoTime();
    if (board.look()) {
      wake();
    }
    long took = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    later(this::poll, Math.max(MIN_POLL_MILLIS, POLL_FACTOR * took));
  }

  private void later(Runnable work, long millis) {
    spareWork.cancel(false);
    spareWork = worker.schedule(guarded(work), millis, TimeUnit.MILLISECONDS);
  }

  private Runnable guarded(Runnable work) {
    return () -> {
      try {
        work.run();
      } catch (RuntimeException | Error failure) {
        listener.fail(SaveproofException.of("serving the editor", failure));
      }
    };
  }

  @Override
  public void close() {
    hasNews.set(true); // Abandons what is under way.
    worker.shutdown();
    trials.close();
  }
}
