package dev.saveproof.cli;

import dev.saveproof.core.report.TerminalText;
import dev.saveproof.core.report.VerifyText;
import dev.saveproof.runtime.verify.ProgressListener;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Shows on standard error how far a long run has come: as one line that a terminal redraws, or as a
 * line now and then in a log. A short run shows nothing.
 */
final class ProgressLine implements ProgressListener, AutoCloseable {
  private static final long QUIET_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
  private static final long LOG_NANOS = Duration.ofSeconds(5).toNanos();

  /** A line that wrapped could not be redrawn. */
  private static final int MAX_WIDTH = 72;

  private final Terminal terminal;
  private final LongSupplier nanoTime;
  private long due;
  private int drawn;

  ProgressLine(Terminal terminal, LongSupplier nanoTime) {
    this.terminal = terminal;
    this.nanoTime = nanoTime;
    this.due = nanoTime.getAsLong() + QUIET_NANOS;
  }

  @Override
  public void progressed(String activity, int done, int total) {
    long now = nanoTime.getAsLong();
    if (now - due < 0) {
      return;
    }
    String line = VerifyText.progress(activity, done, total);
    if (terminal.isInteractive()) {
      String safe = TerminalText.safe(line);
      redraw(safe.substring(0, Math.min(safe.length(), MAX_WIDTH)));
    } else {
      terminal.tell(line);
    }
    due = now + (terminal.isInteractive() ? REDRAW_NANOS : LOG_NANOS);
  }

  @Override
  public void close() {
    if (drawn > 0) {
      redraw("");
    }
  }

  /** Uses spaces, since not every console knows the code that erases a line. */
  private void redraw(String line) {
    terminal.err().print(line + " ".repeat(Math.max(0, drawn - line.length())) + "\r");
    terminal.err().flush();
    drawn = line.length();
  }
}
