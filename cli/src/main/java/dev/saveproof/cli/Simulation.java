package dev.saveproof.cli;

import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.Objects;
import org.apache.commons.cli.Option;

/** The options of the commands that run a game's scenarios. */
final class Simulation {
  static final Option SEED =
      Arguments.option(
          "seed", "N", "Decides all timing and faults (" + VerifyOptions.DEFAULT_SEED + ")");
  static final Option PLACE =
      Arguments.option("place", "NAME", "Run only this place, where there are several");
  static final Option PROGRESS_FILE =
      Arguments.option(
          "progress-file",
          "FILE",
          "Says how to make progress (" + VerifyOptions.PROGRESS_FILE + ")");

  private Simulation() {}

  /** Adds the operand and these options to a command's own. */
  static VerifyRequest request(Arguments arguments, VerifyOptions own) {
    String progressFile = arguments.value(PROGRESS_FILE);
    return new VerifyRequest(
        arguments.path(Objects.requireNonNullElse(arguments.operand(), ".")),
        arguments.value(PLACE),
        own.withSeed(arguments.number(SEED, VerifyOptions.DEFAULT_SEED))
            .withProgressFile(progressFile == null ? null : arguments.path(progressFile)));
  }
}
