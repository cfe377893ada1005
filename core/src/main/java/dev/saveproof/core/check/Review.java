package dev.saveproof.core.check;

import dev.saveproof.analyzer.allow.Allowance;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.game.Game;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Merges what the rules say about several games, as each game's configuration and comments ask. */
final class Review {
  private static final String UNUSED_SUPPRESSION = "unused-suppression";

  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final List<OpenQuestion> undecided = new ArrayList<>();
  private final List<Remark> allowed = new ArrayList<>();
  private final Map<SourceFile, List<Allowance>> allowances = new HashMap<>();
  private final List<Game> games = new ArrayList<>();

  /** How many games find no use for the comment at each place. */
  private final Map<Span, Integer> idleIn = new HashMap<>();

  void add(Game game, Configuration configuration, GameCheck check) {
    games.add(game);
    for (Diagnostic found : check.diagnostics()) {
      Level level = configuration.levels().get(found.rule().id());
      Diagnostic levelled =
          level == null ? found : new Diagnostic(found.rule(), found.finding().withLevel(level));
      levelled = game.isLeftover() ? inStaleCopy(levelled) : levelled;
      sort(levelled, configuration, diagnostics);
      if (found.rule().id().equals(UNUSED_SUPPRESSION)) {
        idleIn.put(found.span(), idleIn.getOrDefault(found.span(), 0) + 1);
      }
    }
    for (OpenQuestion question : check.undecided()) {
      Level level = configuration.levels().getOrDefault(question.rule().id(), question.level());
      level = game.isLeftover() ? atMostWarning(level) : level;
      sort(
          new OpenQuestion(question.rule(), question.undecided(), level), configuration, undecided);
    }
  }

  /** No server runs it, so it fails no build. It is still shown, since staleness is a guess. */
  private static Diagnostic inStaleCopy(Diagnostic found) {
    Finding finding = found.finding();
    return new Diagnostic(
        found.rule(),
        new Finding(
            finding.span(),
            finding.message() + " (in what looks like a stale copy)",
            finding.trace(),
            finding.help(),
            atMostWarning(found.level())),
        true);
  }

  private static Level atMostWarning(Level level) {
    return level == Level.ERROR ? Level.WARNING : level;
  }

  private <T extends Remark> void sort(T remark, Configuration configuration, List<T> reported) {
    SourceFile file = remark.span().file();
    if (configuration.excludes(file.path()) && !hidesFault(remark)) {
      return;
    }
    List<Allowance> comments = allowances.get(file);
    if (comments == null) {
      comments = Allowance.in(file);
      allowances.put(file, comments);
    }
    for (Allowance allowance : comments) {
      if (allowance.covers(remark.rule().id(), remark.span())) {
        allowed.add(remark);
        return;
      }
    }
    reported.add(remark);
  }

  /** As in a library, a doubt about a real save matters wherever it arises. */
  private static boolean hidesFault(Remark remark) {
    return remark instanceof OpenQuestion question && question.couldLoseData();
  }

  List<Diagnostic> diagnostics() {
    List<Diagnostic> standing = new ArrayList<>();
    for (Diagnostic diagnostic : distinct(diagnostics)) {
      // A file that places share may need its comment in only one of them.
      if (!diagnostic.rule().id().equals(UNUSED_SUPPRESSION)
          || idleIn.getOrDefault(diagnostic.span(), 0) >= gamesWith(diagnostic.span().file())) {
        standing.add(diagnostic);
      }
    }
    return standing;
  }

  List<OpenQuestion> undecided() {
    return distinct(undecided);
  }

  List<Remark> allowed() {
    return distinct(allowed);
  }

  private int gamesWith(SourceFile file) {
    int count = 0;
    for (Game game : games) {
      for (Script script : game.reportsOn(file) ? game.scripts() : List.<Script>of()) {
        if (script.file().equals(file)) {
          count++;
          break;
        }
      }
    }
    return count;
  }

  /** Orders remarks, and keeps one of each about a file that places share. */
  private static <T extends Remark> List<T> distinct(List<T> remarks) {
    remarks.sort(null);
    Set<List<Object>> seen = new HashSet<>();
    List<T> distinct = new ArrayList<>();
    for (T remark : remarks) {
      Span span = remark.span();
      Path path = span.file().path();
      Object variant = remark instanceof OpenQuestion question ? question.couldLoseData() : "";
      if (seen.add(List.of(remark.rule().id(), path, span.start(), span.end(), variant))) {
        distinct.add(remark);
      }
    }
    return distinct;
  }
}
