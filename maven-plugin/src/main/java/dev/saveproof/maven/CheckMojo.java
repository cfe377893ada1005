package dev.saveproof.maven;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.Saveproof;
import dev.saveproof.core.check.BaselineChoice;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.FailOn;
import dev.saveproof.core.check.Watcher;
import dev.saveproof.core.report.CheckFormat;
import dev.saveproof.core.report.CheckText;
import dev.saveproof.core.report.NextSteps;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.report.TerminalText;
import dev.saveproof.core.report.Words;
import dev.saveproof.core.support.ExitStatus;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Finds what can lose players' data in a game's scripts. Called by name in a build of several
 * modules, it runs once, at the top.
 */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, aggregator = true, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class CheckMojo extends SaveproofMojo {
  /** The mildest finding that fails the build: error, warning or never. */
  @Parameter(property = "saveproof.failOn", defaultValue = "error")
  private String failOn;

  /** The mildest finding to report: error, warning or note. */
  @Parameter(property = "saveproof.minLevel", defaultValue = "warning")
  private String minLevel;

  /** Where to write the findings as SARIF. */
  @Parameter(
      property = "saveproof.sarifFile",
      defaultValue = "${project.build.directory}/saveproof.sarif")
  private File sarifFile;

  /** The known findings, if they are not in the game's saveproof.baseline.json. */
  @Parameter(property = "saveproof.baseline")
  private @Nullable File baseline;

  /** Whether to record today's findings as known. */
  @Parameter(property = "saveproof.writeBaseline", defaultValue = "false")
  private boolean writeBaseline;

  /** Whether to report the known findings too. */
  @Parameter(property = "saveproof.noBaseline", defaultValue = "false")
  private boolean noBaseline;

  /** Whether every finding tells its own story in the log. */
  @Parameter(property = "saveproof.full", defaultValue = "false")
  private boolean full;

  /** Whether to check again after each change, until Maven is stopped. */
  @Parameter(property = "saveproof.watch", defaultValue = "false")
  private boolean watch;

  /** Whether to annotate the pull request and write the job's summary, in a GitHub workflow. */
  @Parameter(property = "saveproof.github", defaultValue = "false")
  private boolean github;

  @Override
  void run(Path game, ReportStyle style) throws MojoExecutionException, MojoFailureException {
    deleteReport(sarifFile);
    CheckOptions options =
        new CheckOptions(
            Words.choice("minLevel", minLevel, Level.values()),
            Words.choice("failOn", failOn, FailOn.values()),
            BaselineChoice.of(
                baseline == null ? null : baseline.toPath(), writeBaseline, noBaseline));
    if (watch) {
      getLog().info("Watching for changes. Ctrl+C stops.");
      new Watcher(List.of(game), options)
          .run(
              result -> logSummary(result, logFindings(result, style)),
              failure -> getLog().error(TerminalText.safe(failure.getMessage())));
      return;
    }
    CheckResult result = Saveproof.check(List.of(game), options);
    boolean anyLogged = logFindings(result, style);
    writeReport(sarifFile, CheckFormat.SARIF.render(result, style));
    getLog().info("SARIF report: " + sarifFile);
    if (github) {
      tellGitHub(
          CheckFormat.GITHUB.render(result, style), CheckFormat.MARKDOWN.render(result, style));
    }
    log(getLog()::info, NextSteps.inMaven(result, style));
    if (result.status() == ExitStatus.FOUND) {
      throw new MojoFailureException(CheckText.summary(result));
    }
    logSummary(result, anyLogged);
  }

  private boolean logFindings(CheckResult result, ReportStyle style) {
    List<CheckText.Section> sections = CheckText.sections(result, !full, style);
    for (CheckText.Section section : sections) {
      log(logAt(section.level()), section.text());
    }
    return !sections.isEmpty();
  }

  private void logSummary(CheckResult result, boolean isWarning) {
    log(isWarning ? getLog()::warn : getLog()::info, CheckText.summary(result));
  }

  private Consumer<CharSequence> logAt(Level level) {
    return switch (level) {
      case ERROR -> getLog()::error;
      case WARNING -> getLog()::warn;
      case NOTE -> getLog()::info;
    };
  }
}
