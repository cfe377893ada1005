package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.core.report.TerminalText;
import dev.saveproof.core.support.SaveproofException;
import java.io.Console;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The process's surroundings.
 *
 * @param consoleCharset set when standard output is a terminal, whose code page may be an old one
 */
record Terminal(
    OutputStream out,
    PrintStream err,
    Path workingDirectory,
    Map<String, String> environment,
    @Nullable Charset consoleCharset,
    boolean windows) {

  @SuppressWarnings("SystemConsoleNull")
  static Terminal ofProcess() {
    // Without this, Java 22 to 24 offer a console even when output is redirected.
    System.setProperty("jdk.console", "java.base");
    Console console = System.console();
    return new Terminal(
        new FileOutputStream(FileDescriptor.out),
        System.err,
        Path.of(""),
        System.getenv(),
        console == null ? null : console.charset(),
        File.separatorChar == '\\');
  }

  boolean isInteractive() {
    return consoleCharset != null;
  }

  /** Whether standard output is a terminal that draws colour, and the user has not declined it. */
  boolean showsColour() {
    if (!isInteractive() || isSet("NO_COLOR") || "dumb".equals(environment.get("TERM"))) {
      return false;
    }
    // The old Windows console prints the codes as text. Its successors announce themselves.
    return !windows
        || isSet("WT_SESSION")
        || isSet("TERM_PROGRAM")
        || isSet("TERM")
        || "ON".equals(environment.get("ConEmuANSI"));
  }

  /** Empties the screen, where that can be done. */
  void clear() {
    if (showsColour()) {
      print("\033[H\033[2J");
    }
  }

  /** Writes to standard output. */
  void print(String text) {
    write(text.getBytes(consoleCharset == null ? UTF_8 : consoleCharset), true);
  }

  /** A file or pipe gets a script's exact bytes. A terminal gets nothing that could steer it. */
  void printScriptLine(byte[] line) {
    if (isInteractive()) {
      for (String part : new String(line, UTF_8).split("\r?\n", -1)) {
        print(TerminalText.safe(part) + "\n");
      }
    } else {
      byte[] ended = Arrays.copyOf(line, line.length + 1);
      ended[line.length] = '\n';
      // With nobody left to read it, a script that prints for ever must be stopped.
      write(ended, false);
    }
  }

  private void write(byte[] bytes, boolean readerMayLeave) {
    try {
      out.write(bytes);
      out.flush();
    } catch (IOException e) {
      // A reader such as `head` may leave early. Anything else has cut the report short.
      if (!readerMayLeave || !"Broken pipe".equals(e.getMessage())) {
        throw new SaveproofException("cannot write to standard output: " + e.getMessage(), e);
      }
    }
  }

  /** Writes one line to standard error. */
  void tell(String message) {
    err.println(TerminalText.safe(message));
  }

  /** Shows where a failure came from, to someone who asked. */
  void debug(Throwable failure) {
    if (isSet("SAVEPROOF_DEBUG")) {
      failure.printStackTrace(err);
    }
  }

  private boolean isSet(String variable) {
    return !environment.getOrDefault(variable, "").isEmpty();
  }
}
