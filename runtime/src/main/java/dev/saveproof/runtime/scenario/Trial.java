package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.stage.Audit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Stage;
import java.util.List;
import java.util.function.Function;

/**
 * One way in which a scenario can unfold.
 *
 * @param id lower-case letters, digits, dots and hyphens
 * @param length of the calm visit that a loss is checked against
 */
public record Trial(String id, Length length, Function<Stage, Ending> script) {
  /** How long the player stays, in steps of progress half a minute apart. */
  public enum Length {
    SHORT(2),
    MEDIUM(15),
    LONG(41);

    private final int steps;

    Length(int steps) {
      this.steps = steps;
    }

    public int steps() {
      return steps;
    }
  }

  /**
   * How a trial came out.
   *
   * @param wasTested whether its fault fired, with something at stake
   */
  public record Ending(Stage stage, boolean wasTested, List<Discrepancy> discrepancies) {
    /** Finishes the run and audits it. */
    static Ending audited(Stage stage, boolean wasTested) {
      return new Ending(stage, wasTested, Audit.of(stage));
    }
  }
}
