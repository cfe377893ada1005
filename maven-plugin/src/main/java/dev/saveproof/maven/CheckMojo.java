package dev.saveproof.maven;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.Saveproof;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.FailOn;
import dev.saveproof.core.report.CheckFormat;
import dev.saveproof.core.report.CheckText;
import dev.saveproof.core.report.ReportStyle;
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

  @Override
  void run(Path game, ReportStyle style) throws MojoExecutionException, MojoFailureException {
    deleteReport(sarifFile);
    CheckOptions options =
        new CheckOptions(
            choice("minLevel", minLevel, Level.values()),
            choice("failOn", failOn, FailOn.values()));
    CheckResult result = Saveproof.check(List.of(game), options);

    List<CheckText.Section> sections = CheckText.sections(result, style);
    for (CheckText.Section section : sections) {
      log(logAt(section.level()), section.text());
    }
    writeReport(sarifFile, CheckFormat.SARIF.render(result, style));
    getLog().info("SARIF report: " + sarifFile);

    String summary = CheckText.summary(result);
    if (result.status() == ExitStatus.FOUND) {
      throw new MojoFailureException(summary);
    }
    log(sections.isEmpty() ? getLog()::info : getLog()::warn, summary);
  }

  private Consumer<CharSequence> logAt(Level level) {
    return switch (level) {
      case ERROR -> getLog()::error;
      case WARNING -> getLog()::warn;
      case NOTE -> getLog()::info;
    };
  }
}
