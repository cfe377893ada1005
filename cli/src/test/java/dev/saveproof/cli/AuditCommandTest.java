package dev.saveproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditCommandTest {
  @TempDir Path folder;

  @Test
  void thePageGoesToAFileAndAFailedItemFails() {
    String game = Path.of("../testdata/coin-rush").toAbsolutePath().toString();
    Invocation audit =
        Invocation.in(folder, "audit", game, "--format", "html", "--output", "a.html");
    assertThat(audit.status()).isOne();
    assertThat(audit.err()).contains("8 items: 7 failed and 1 not applicable.");
    assertThat(folder.resolve("a.html"))
        .content()
        .contains("<code>player_{UserId}</code>", "<svg")
        .doesNotContain("../");
  }

  @Test
  void aGameThatStoresNothingPassesAndNoGameIsRefused() {
    Invocation.in(folder, "audit").isRefused("no scripts");
    new TestGame(folder).write("A.server.luau", "print(1)");
    Invocation audit = Invocation.in(folder, "audit");
    assertThat(audit.out()).contains("8 items: 8 not applicable.");
    assertThat(audit.status()).isZero();
  }
}
