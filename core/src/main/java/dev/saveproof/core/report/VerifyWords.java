package dev.saveproof.core.report;

import dev.saveproof.core.verify.ScenarioReport;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.TimelineEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What the text and HTML reports of a verification both say. */
final class VerifyWords {
  private static final int MAX_FIELDS_SHOWN = 8;
  private static final int MAX_CODE_BYTES = 120;

  private VerifyWords() {}

  static String place(SourcePosition position, ReportStyle style) {
    return style.show(position.file(), position.line());
  }

  /** The line of source, without its indentation. */
  static String code(SourcePosition position) {
    SourceLine line = SourceLine.numbered(position.file(), position.line());
    int end = line.startOfCharacter(line.startOfCode() + MAX_CODE_BYTES);
    return line.text(Math.min(line.startOfCode(), end), end) + (end < line.end() ? "..." : "");
  }

  /** In seconds for the first hour. Waiting for a lock to expire can take days. */
  static String time(TimelineEvent event) {
    Duration time = Duration.ofSeconds((long) event.seconds());
    if (time.toHours() == 0) {
      return String.format(Locale.ROOT, "%.2f s", event.seconds());
    }
    return (time.toDays() == 0 ? "" : time.toDays() + " d ")
        + String.format(
            Locale.ROOT,
            "%d:%02d:%02d",
            time.toHoursPart(),
            time.toMinutesPart(),
            time.toSecondsPart());
  }

  static String lane(TimelineEvent event) {
    return event.server() == null ? "data store" : "server " + event.server();
  }

  static String save(String store, String key) {
    return "store \"" + store + "\", key \"" + key + "\"";
  }

  static String field(String path) {
    return path.isEmpty() ? "the value" : path;
  }

  static String fields(List<String> paths) {
    List<String> shown =
        new ArrayList<>(paths.stream().limit(MAX_FIELDS_SHOWN).map(VerifyWords::field).toList());
    if (paths.size() > shown.size()) {
      shown.add((paths.size() - shown.size()) + " more");
    }
    return Words.list(shown, "and");
  }

  /** How much of a save the verdicts speak for. */
  static String coverage(ObservedSave save) {
    if (save.witnesses().isEmpty()) {
      return "not tested";
    }
    return "watched "
        + fields(save.witnesses())
        + (save.unwitnessed().isEmpty() ? "" : "; could not watch " + fields(save.unwitnessed()));
  }

  /** One blocker usually stops many scenarios, and is worth saying once. */
  static Map<Blocker, List<String>> blockers(VerifyResult result) {
    Map<Blocker, List<String>> stopped = new LinkedHashMap<>();
    for (ScenarioReport scenario : result.scenarios()) {
      if (scenario.blocker() != null) {
        Lists.at(stopped, scenario.blocker()).add(scenario.scenario().id());
      }
    }
    return stopped;
  }

  /** Each kind of symptom once for each line, at its worst. */
  static List<Symptom> symptoms(VerifyResult result) {
    Map<List<Object>, Symptom> worst = new LinkedHashMap<>();
    for (ScenarioReport scenario : result.scenarios()) {
      for (Symptom symptom : scenario.symptoms()) {
        worst.merge(
            Arrays.asList(symptom.kind(), symptom.position()),
            symptom,
            (a, b) -> b.amount() > a.amount() ? b : a);
      }
    }
    return List.copyOf(worst.values());
  }
}
