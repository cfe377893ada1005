package dev.saveproof.core.check;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Workers;
import dev.saveproof.game.Game;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import dev.saveproof.game.Workspace;
import dev.saveproof.grammar.SyntaxError;
import dev.saveproof.rules.RuleEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks games in parallel, and gives the same result however the work was shared out. */
public final class Checker {
  private final List<RuleEntry> rules = new ArrayList<>();
  private final CheckOptions options;

  public Checker(List<RuleEntry> catalogue, CheckOptions options) {
    this.options = options;
    for (RuleEntry rule : catalogue) {
      if (options.reports(rule.level())) {
        rules.add(rule);
      }
    }
  }

  /** Takes a workspace for each path that was asked for, and at least one. */
  public CheckResult check(List<Workspace> workspaces) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    List<OpenQuestion> undecided = new ArrayList<>();
    for (Workspace workspace : distinct(workspaces)) {
      for (GameCheck game : run(workspace)) {
        diagnostics.addAll(game.diagnostics());
        undecided.addAll(game.undecided());
      }
    }

    Map<Path, SourceFile> covered = new HashMap<>();
    Map<Path, Unread> unread = new LinkedHashMap<>();
    for (Workspace workspace : workspaces) {
      for (SourceFile file : workspace.files()) {
        if (workspace.covers(file)) {
          covered.put(file.path(), file);
        }
      }
      boolean wholeGame = workspace.scope().equals(workspace.folder());
      for (Unread item : workspace.unread()) {
        if (wholeGame || item.path().startsWith(workspace.scope())) {
          unread.putIfAbsent(item.path(), item);
        }
      }
    }
    int own = 0;
    for (SourceFile file : covered.values()) {
      own += isOwn(file) ? 1 : 0;
    }
    return new CheckResult(
        workspaces.get(0).folder(),
        options.failOn(),
        select(diagnostics, covered.keySet()),
        select(undecided, covered.keySet()),
        List.copyOf(unread.values()),
        own,
        covered.size() - own);
  }

  /** Several paths into one game cost one analysis. */
  private static List<Workspace> distinct(List<Workspace> workspaces) {
    Map<List<Object>, Workspace> byContents = new LinkedHashMap<>();
    for (Workspace workspace : workspaces) {
      List<Object> contents = new ArrayList<>();
      for (Game game : workspace.games()) {
        contents.add(game.name());
      }
      for (SourceFile file : workspace.files()) {
        contents.add(file.path());
      }
      byContents.putIfAbsent(contents, workspace);
    }
    return List.copyOf(byContents.values());
  }

  private List<GameCheck> run(Workspace workspace) {
    List<GameCheck> games = new ArrayList<>();
    for (Game game : workspace.games()) {
      games.add(new GameCheck(game, rules));
    }
    // The first analysis starts at once and parses files as it meets them, from the front. The
    // other cores parse from the back, and then take the remaining games.
    List<Runnable> tasks = new ArrayList<>(games);
    List<Runnable> parsing = new ArrayList<>();
    for (int i = workspace.files().size() - 1; i >= 0; i--) {
      SourceFile file = workspace.files().get(i);
      parsing.add(() -> parseIfOwn(file));
    }
    tasks.addAll(Math.min(1, games.size()), parsing);
    Workers.runAll("checking " + workspace.folder(), tasks);
    return games;
  }

  private static void parseIfOwn(SourceFile file) {
    SyntaxError error = isOwn(file) ? file.parse().error() : null;
    if (error != null && error.isOverLimit()) {
      throw new SaveproofException(
          file.path() + ":" + file.lineOf(error.start()) + ": " + error.message());
    }
  }

  /** Orders what was asked for, and keeps one of each remark about a file that places share. */
  private <T extends Remark> List<T> select(List<T> remarks, Set<Path> covered) {
    remarks.sort(null);
    Set<List<Object>> seen = new HashSet<>();
    List<T> selected = new ArrayList<>();
    for (T remark : remarks) {
      Span span = remark.span();
      Path path = span.file().path();
      Object variant = remark instanceof OpenQuestion question ? question.couldLoseData() : "";
      if (options.reports(remark.level())
          && covered.contains(path)
          && seen.add(List.of(remark.rule().id(), path, span.start(), span.end(), variant))) {
        selected.add(remark);
      }
    }
    return List.copyOf(selected);
  }

  private static boolean isOwn(SourceFile file) {
    return file.ownership() == SourceFile.Ownership.OWN;
  }
}
