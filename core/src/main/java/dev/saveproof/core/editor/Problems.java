package dev.saveproof.core.editor;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.report.CheckText;
import dev.saveproof.core.report.Words;
import dev.saveproof.game.Unread;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts what a check says into an editor's terms. */
final class Problems {

  private static final Pattern LINE = Pattern.compile("(?:^:|\\bline )(\\d{1,9})");

  private Problems() {}

  static Problem of(Diagnostic diagnostic, Locator locator) {
    Finding finding = diagnostic.finding();
    List<Problem.Related> trace = new ArrayList<>();
    for (Step step : finding.trace()) {
      String text = (trace.size() + 1) + ". " + Words.whereInPlace(step.span()) + step.text();
      trace.add(new Problem.Related(locator.find(step.span()), text));
    }
    String help = finding.help().isEmpty() ? "" : "\nhelp: " + finding.help();
    return new Problem(
        locator.find(finding.span()),
        diagnostic.level(),
        diagnostic.rule().id(),
        Words.whereInPlace(finding.span()) + finding.message() + help,
        trace);
  }

  /** One for each blocker, however many rules it stops. */
  static List<Problem> undecided(List<OpenQuestion> questions, Locator locator) {
    Map<List<Object>, List<OpenQuestion>> byBlocker = new LinkedHashMap<>();
    for (OpenQuestion question : questions) {
      byBlocker
          .computeIfAbsent(
              List.of(question.span(), question.message()), unused -> new ArrayList<>())
          .add(question);
    }
    List<Problem> problems = new ArrayList<>();
    for (List<OpenQuestion> group : byBlocker.values()) {
      OpenQuestion first = group.get(0);
      String named = CheckText.rulesOf(group);
      Level level =
          group.stream().anyMatch(OpenQuestion::couldLoseData) ? Level.WARNING : Level.NOTE;
      String reason =
          Words.whereInPlace(first.span()) + named + " could not be decided: " + first.message();
      problems.add(Problem.unchecked(locator.find(first.span()), level, reason));
    }
    return problems;
  }

  /** A path that is missing cannot be opened, so the game's project stands for it. */
  static Problem unread(Unread item, Path folder) {
    Path project = folder.resolve("default.project.json");
    Path shown =
        item.path().toFile().isFile() || !project.toFile().isFile() ? item.path() : project;
    String name =
        (item.path().startsWith(folder) ? folder.relativize(item.path()) : item.path()).toString();
    return Problem.unchecked(Extent.ofLine(shown, 0), Level.NOTE, name + ": " + item.reason());
  }

  /** Null unless the message starts with one of the files. */
  static @Nullable Problem inNamedFile(String message, Collection<Path> files) {
    Path named = null;
    int length = 0;
    for (Path file : files) {
      if (message.startsWith(file.toString()) && file.toString().length() > length) {
        named = file;
        length = file.toString().length();
      }
    }
    if (named == null) {
      return null;
    }
    Matcher line = LINE.matcher(message.substring(length));
    int number = line.find() ? Math.max(0, Integer.parseInt(line.group(1)) - 1) : 0;
    return Problem.unchecked(Extent.ofLine(named, number), Level.ERROR, message);
  }
}
