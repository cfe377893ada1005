package dev.saveproof.maven;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.audit.AuditResult;
import dev.saveproof.core.report.AuditFormat;
import dev.saveproof.core.report.AuditText;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Goes through the launch checklist, and writes a page with it and the map of the game's stores.
 */
@Mojo(name = "audit", defaultPhase = LifecyclePhase.VERIFY, aggregator = true, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class AuditMojo extends SimulationMojo {
  private static final List<AuditFormat> REPORTS = List.of(AuditFormat.JSON, AuditFormat.HTML);

  /** Whether a failed item fails the build. */
  @Parameter(property = "saveproof.failOnAudit", defaultValue = "false")
  private boolean failOnAudit;

  @Override
  void run(Path game, ReportStyle style) throws MojoExecutionException, MojoFailureException {
    for (AuditFormat format : REPORTS) {
      deleteReport(fileFor(format));
    }

    AuditResult result =
        Saveproof.audit(request(game, VerifyOptions.defaults()), ProgressListener.NONE);

    log(getLog()::info, AuditText.checklist(result, style));
    for (AuditFormat format : REPORTS) {
      writeReport(fileFor(format), format.render(result, style));
      getLog().info(format + " report: " + fileFor(format));
    }
    if (result.status() == ExitStatus.FOUND && failOnAudit) {
      throw new MojoFailureException(AuditText.summary(result));
    }
    log(
        result.status() == ExitStatus.PASSED ? getLog()::info : getLog()::warn,
        AuditText.summary(result));
  }

  private File fileFor(AuditFormat format) {
    return report("audit", format);
  }
}
