package dev.saveproof.core.check;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.index.Program;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Workers;
import dev.saveproof.game.Game;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.grammar.SyntaxError;
import dev.saveproof.rules.RuleEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The one way from games to the findings that a user sees, through every interface. It runs the
 * rules, and then applies the configuration, the comments and the baseline that lie with each game.
 * Games are checked in parallel, with the same result however the work was shared out.
 */
public final class Checker {
  private final List<RuleEntry> catalogue;
  private final CheckOptions options;

  /** One game's share of a check. */
  private record Job(
      Game game, Configuration configuration, List<RuleEntry> rules, GameCheck check) {}

  public Checker(List<RuleEntry> catalogue, CheckOptions options) {
    this.catalogue = catalogue;
    this.options = options;
  }

  /** Takes a workspace for each path that was asked for, and at least one. */
  public CheckResult check(List<Workspace> workspaces) {
    Backlog backlog = new Backlog(options.baseline(), workspaces);
    List<Job> jobs = new ArrayList<>();
    for (Workspace workspace : distinct(workspaces)) {
      List<GameCheck> checks = new ArrayList<>();
      for (Game game : workspace.games()) {
        Job job = jobFor(game);
        jobs.add(job);
        checks.add(job.check());
      }
      run(workspace, checks);
    }
    return conclude(workspaces, jobs, backlog);
  }

  /** Checks one of a workspace's games on this thread, for a caller that keeps its analysis. */
  public CheckResult check(Workspace workspace, Analysis analysis) {
    Backlog backlog = new Backlog(options.baseline(), List.of(workspace));
    Job job = jobFor(analysis.game());
    job.check().runOn(analysis);
    return conclude(List.of(workspace), List.of(job), backlog);
  }

  private Job jobFor(Game game) {
    Configuration configuration = Configuration.of(game.folder());
    List<RuleEntry> rules = new ArrayList<>();
    for (RuleEntry rule : catalogue) {
      Level level = configuration.levels().getOrDefault(rule.id(), rule.level());
      if (options.reports(level) && !configuration.off().contains(rule.id())) {
        rules.add(rule);
      }
    }
    return new Job(game, configuration, rules, new GameCheck(game, rules));
  }

  private CheckResult conclude(List<Workspace> workspaces, List<Job> jobs, Backlog backlog) {
    Review review = new Review();
    Set<String> decided = new HashSet<>();
    for (Job job : jobs) {
      review.add(job.game(), job.configuration(), job.check());
      for (RuleEntry rule : job.rules()) {
        decided.add(rule.id());
      }
    }
    List<OpenQuestion> undecided = review.undecided();
    for (OpenQuestion question : undecided) {
      decided.remove(question.rule().id());
    }
    Selection selection = new Selection(workspaces, options);
    List<Diagnostic> diagnostics = backlog.subtractFrom(review.diagnostics(), selection, decided);

    int own = 0;
    for (SourceFile file : selection.covered.values()) {
      own += isOwn(file) ? 1 : 0;
    }
    int excluded = countExcluded(workspaces, jobs, selection);
    return new CheckResult(
        workspaces.get(0).folder(),
        workspaces.size() == 1 ? workspaces.get(0).scope() : workspaces.get(0).folder(),
        options.failOn(),
        diagnostics,
        selection.of(undecided),
        List.copyOf(selection.unread.values()),
        own - excluded,
        selection.covered.size() - own,
        backlog.withheld(selection.of(review.allowed()).size(), excluded));
  }

  private static int countExcluded(
      List<Workspace> workspaces, List<Job> jobs, Selection selection) {
    // A game that is excluded as a whole has no job.
    Set<Path> excluded = new HashSet<>();
    for (Workspace workspace : workspaces) {
      Configuration configuration = Configuration.of(workspace.folder());
      for (SourceFile file : workspace.files()) {
        if (configuration.excludes(file.path()) && isOwn(file)) {
          excluded.add(file.path());
        }
      }
    }
    for (Job job : jobs) {
      for (Script script : job.game().scripts()) {
        if (job.configuration().excludes(script.file().path()) && isOwn(script.file())) {
          excluded.add(script.file().path());
        }
      }
    }
    excluded.retainAll(selection.covered.keySet());
    return excluded.size();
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

  private static void run(Workspace workspace, List<GameCheck> games) {
    // The first analysis starts at once and parses files as it meets them, from the front. The
    // other cores parse from the back, and then take the remaining games.
    List<Runnable> tasks = new ArrayList<>(games);
    List<Runnable> parsing = new ArrayList<>();
    List<Script> scripts = games.isEmpty() ? List.of() : workspace.games().get(0).scripts();
    for (int i = scripts.size() - 1; i >= 0; i--) {
      Script script = scripts.get(i);
      parsing.add(() -> Program.prepare(script));
    }
    for (int i = workspace.files().size() - 1; i >= 0; i--) {
      SourceFile file = workspace.files().get(i);
      parsing.add(() -> parseIfOwn(file));
    }
    tasks.addAll(Math.min(1, games.size()), parsing);
    Workers.runAll("checking " + workspace.folder(), tasks);
  }

  private static void parseIfOwn(SourceFile file) {
    SyntaxError error = isOwn(file) ? file.parse().error() : null;
    if (error != null && error.isOverLimit()) {
      throw new SaveproofException(
          file.path() + ":" + file.lineOf(error.start()) + ": " + error.message());
    }
  }

  private static boolean isOwn(SourceFile file) {
    return file.ownership() == SourceFile.Ownership.OWN;
  }
}
