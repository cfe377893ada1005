package dev.saveproof.maven;

import dev.saveproof.core.report.JobSummary;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.report.TerminalText;
import dev.saveproof.core.support.SaveproofException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * What the goals share. A game at fault is a {@link MojoFailureException}, and a job that could not
 * be done is a {@link MojoExecutionException}.
 */
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
abstract class SaveproofMojo extends AbstractMojo {
  /** The game: a folder, a Rojo project file, a place file or a script. */
  @Parameter(property = "saveproof.path", defaultValue = "${project.basedir}")
  private File path;

  /** Whether to do nothing. */
  @Parameter(property = "saveproof.skip", defaultValue = "false")
  private boolean skip;

  @Parameter(defaultValue = "${project.basedir}", readonly = true)
  private File basedir;

  /** Does the goal's work on the game at a path. */
  abstract void run(Path game, ReportStyle style)
      throws MojoExecutionException, MojoFailureException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("saveproof is skipped.");
      return;
    }
    try {
      run(path.toPath(), new ReportStyle(basedir.toPath(), false));
    } catch (SaveproofException e) {
      throw new MojoExecutionException(TerminalText.safe(e.getMessage()), e);
    }
  }

  /** Bypasses the log, since GitHub reads a command only at the start of a line. */
  static void tellGitHub(String annotations, String summary) {
    System.out.writeBytes(annotations.getBytes(StandardCharsets.UTF_8));
    System.out.flush();
    JobSummary.publish(summary, System.getenv());
  }

  /** Logs line by line, so that every line gets Maven's prefix and excerpts stay aligned. */
  static void log(Consumer<CharSequence> level, String text) {
    text.lines().forEach(level);
  }

  /** Called first, so that an earlier build's report cannot stand in for one that failed. */
  static void deleteReport(File file) throws MojoExecutionException {
    try {
      if (file.isFile()) {
        Files.delete(file.toPath());
      }
    } catch (IOException e) {
      throw new MojoExecutionException("cannot replace " + file, e);
    }
  }

  static void writeReport(File file, String report) throws MojoExecutionException {
    try {
      Files.createDirectories(file.getAbsoluteFile().getParentFile().toPath());
      Files.writeString(file.toPath(), report);
    } catch (IOException e) {
      throw new MojoExecutionException("cannot write " + file, e);
    }
  }
}
