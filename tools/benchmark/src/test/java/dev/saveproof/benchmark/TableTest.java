package dev.saveproof.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableTest {
  private final Table table = new Table(List.of("ours", "peer"));

  @Test
  void summarisesEachSizeByItsMedianRatioAndHighestPeak() {
    add(50_000, 90, 10, true);
    add(60_000, 100, 400, true);
    add(70_000, 300, 500, true);
    add(80_000, 200, 100, true);

    assertThat(table.summary())
        .containsExactly(
            "| **Median of 1 games, 10,000 to 50,000 lines** | 50,000 | 90, 1, 90 | 10, 1, 5 | **9.00** |",
            "| **Median of 3 games, over 50,000 lines** | 70,000 | 200, 1, 300 | 400, 1, 5 | **0.60** |");
  }

  @Test
  void aRunThatFailedIsShownButNeverCountedAsFast() {
    assertThat(add(60_000, 1, 400, false)).endsWith("| failed |");
    assertThat(table.summary()).isEmpty();
    assertThat(table.allFinished()).isFalse();
  }

  private String add(long lines, double ours, double peer, boolean finished) {
    return table.add(
        new Game(Path.of("game"), lines),
        Map.of(
            "ours", new Measurement(ours, 1, ours, finished),
            "peer", new Measurement(peer, 1, 5, true)));
  }
}
