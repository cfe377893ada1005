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
    String path = argument(result.request().path(), style);
    Path progressFile = result.request().options().progressFile();
    return "saveproof verify"
        + (path.equals(".") ? "" : " " + path)
        + (result.namesPlaces() ? " --place " + quote(incident.place()) : "")
        + (progressFile == null ? "" : " --progress-file " + argument(progressFile, style))
        + (" --scenario " + replay.scenario().id())
        + (" --seed " + replay.seed())
        + (" --replay " + replay.run());
  }

  private static String argument(Path path, ReportStyle style) {
    String shown = style.show(path.toAbsolutePath().normalize());
    return quote(shown.startsWith("-") ? "./" + shown : shown);
  }

  /** Double quotes suit every shell, unless something inside them would be expanded. */
  static String quote(String word) {
    if (word.matches("[\\p{L}\\p{N}_./:+-]+")) {
      return word;
    }
    return word.matches("[^\"$`!\\\\]*")
        ? '"' + word + '"'
        : "'" + word.replace("'", "'\\''") + "'";
  }
}
