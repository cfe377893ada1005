package dev.saveproof.maven;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.report.TerminalText;
import dev.saveproof.core.report.VerifyFormat;
import dev.saveproof.core.report.VerifyText;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.verify.VerifyChoices;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.VerifyOptions;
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

/** Runs a game's scripts on simulated servers, under faults, and shows what they lose. */
@Mojo(name = "verify", defaultPhase = LifecyclePhase.VERIFY, aggregator = true, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class VerifyMojo extends SimulationMojo {
  private static final List<VerifyFormat> REPORTS =
      List.of(VerifyFormat.JSON, VerifyFormat.SARIF, VerifyFormat.HTML);

  /** The scenarios to run. All of them by default. */
  @Parameter(property = "saveproof.scenarios")
  private List<String> scenarios = List.of();

  /** How many mixes the random scenario tries. */
  @Parameter(property = "saveproof.runs", defaultValue = "" + VerifyOptions.DEFAULT_RUNS)
  private int runs;

  /** The part of the work to do, as in 2/4. */
  @Parameter(property = "saveproof.shard")
  private @Nullable String shard;

  /** Whether a loss fails the build. */
  @Parameter(property = "saveproof.failOnLoss", defaultValue = "true")
  private boolean failOnLoss;

  /** Whether to annotate the pull request and write the job's summary, in a GitHub workflow. */
  @Parameter(property = "saveproof.github", defaultValue = "false")
  private boolean github;

  private int quartersLogged;

  @Override
  void run(Path game, ReportStyle style) throws MojoExecutionException, MojoFailureException {
    for (VerifyFormat format : REPORTS) {
      deleteReport(fileFor(format));
    }
    VerifyOptions options = VerifyChoices.options(scenarios, runs, shard);
    VerifyResult result = Saveproof.verify(request(game, options), this::progressed);

    log(logAt(result.status()), VerifyFormat.TEXT.render(result, style));
    for (VerifyFormat format : REPORTS) {
      writeReport(fileFor(format), format.render(result, style));
      getLog().info(format + " report: " + fileFor(format));
    }
    if (github) {
      tellGitHub(
          VerifyFormat.GITHUB.render(result, style), VerifyFormat.MARKDOWN.render(result, style));
    }
    if (result.status() == ExitStatus.FOUND && failOnLoss) {
      throw new MojoFailureException(VerifyText.summary(result));
    }
  }

  private void progressed(String activity, int done, int total) {
    int quarters = total == 0 ? 0 : (int) (4L * done / total);
    if (quarters != quartersLogged && quarters > 0) {
      getLog().info(TerminalText.safe(VerifyText.progress(activity, done, total)));
    }
    quartersLogged = quarters;
  }

  private Consumer<CharSequence> logAt(ExitStatus status) {
    if (status == ExitStatus.PASSED) {
      return getLog()::info;
    }
    return status == ExitStatus.FOUND && failOnLoss ? getLog()::error : getLog()::warn;
  }

  private File fileFor(VerifyFormat format) {
    return report("verify", format);
  }
}
