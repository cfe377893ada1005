package dev.saveproof.maven;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.fix.FixRequest;
import dev.saveproof.core.fix.FixResult;
import dev.saveproof.core.report.FixDiff;
import dev.saveproof.core.report.FixJson;
import dev.saveproof.core.report.FixText;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.support.AtomicFile;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.runtime.verify.ProgressListener;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Mends a game's findings with patches that are shown to work. Findings do not fail this goal. */
@Mojo(name = "fix", aggregator = true, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class FixMojo extends SaveproofMojo {
  /** Whether to change the files. */
  @Parameter(property = "saveproof.write", defaultValue = "false")
  private boolean write;

  /** The rules whose findings to fix. All that have a fix by default. */
  @Parameter(property = "saveproof.rules")
  private List<String> rules = List.of();

  /** Whether to apply the fixes too that could not be shown to work. */
  @Parameter(property = "saveproof.unverified", defaultValue = "false")
  private boolean unverified;

  /** Where to write saveproof-fix.diff and .json. */
  @Parameter(property = "saveproof.reportDirectory", defaultValue = "${project.build.directory}")
  private File reportDirectory;

  @Override
  void run(Path game, ReportStyle style) throws MojoExecutionException {
    File diffFile = new File(reportDirectory, "saveproof-fix.diff");
    File jsonFile = new File(reportDirectory, "saveproof-fix.json");
    deleteReport(diffFile);
    deleteReport(jsonFile);
    FixResult result =
        Saveproof.fix(new FixRequest(game, rules, write, unverified), ProgressListener.NONE);

    FixDiff diff = new FixDiff(result, style);
    log(getLog()::info, diff.text());
    log(
        result.status() == ExitStatus.PASSED ? getLog()::info : getLog()::warn,
        FixText.inMaven(result, style));
    writeReport(jsonFile, FixJson.of(result, style));
    getLog().info("JSON report: " + jsonFile);
    if (!result.changes().isEmpty()) {
      AtomicFile.write(diffFile.toPath().toAbsolutePath(), diff.bytes());
      getLog().info("Diff: " + diffFile);
    }
  }
}
