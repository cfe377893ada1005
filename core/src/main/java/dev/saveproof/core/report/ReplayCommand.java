package dev.saveproof.core.report;

import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.Replay;
import java.nio.file.Path;

/** The command that repeats a loss exactly, from the directory where the report was made. */
final class ReplayCommand {
  private ReplayCommand() {}

  static String of(Incident incident, VerifyResult result, ReportStyle style) {
    Replay replay = incident.loss().replay();
    Path progressFile = result.request().options().progressFile();
    return forGame("verify", result.request().path(), style)
        + (result.namesPlaces() ? " --place " + quote(incident.place()) : "")
        + (progressFile == null ? "" : " --progress-file " + argument(progressFile, style))
        + (" --scenario " + replay.scenario().id())
        + (" --seed " + replay.seed())
        + (" --replay " + replay.run());
  }

  /** A command for the game at a path, as typed in the working directory. */
  static String forGame(String verb, Path game, ReportStyle style) {
    String path = argument(game, style);
    return "saveproof " + verb + (path.equals(".") ? "" : " " + path);
  }

  private static String argument(Path path, ReportStyle style) {
    String shown = style.show(path.toAbsolutePath().normalize());
    return quote(shown.startsWith("-") ? "./" + shown : shown);
  }

  /** Double quotes suit every shell, unless something inside them would be expanded. */
  static String quote(String word) {
    boolean isPlain = !word.isEmpty();
    boolean expands = false;
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      isPlain &= Character.isLetterOrDigit(c) || "_./:+-".indexOf(c) >= 0;
      expands |= "\"$`!\\".indexOf(c) >= 0;
    }
    if (isPlain) {
      return word;
    }
    return expands ? "'" + word.replace("'", "'\\''") + "'" : '"' + word + '"';
  }
}
