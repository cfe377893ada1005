package dev.saveproof.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.runtime.engine.service.Receipts.Receipt;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Receipts. */
class PurchaseTest extends ModuleTest {
  @Test
  void aReceiptThatPrecedesTheLoadWaitsForIt() {
    Rig rig = new Rig(source);
    rig.troubleNextRequest(fate -> fate.arriveAfter(5));
    rig.join(rig.a, 2);
    Receipt receipt = rig.buy(rig.a);
    rig.pass(10);
    assertThat(receipt.grants()).isOne();
    rig.leave(rig.a, 2);
    rig.assertReleasedWith(610);
  }

  @Test
  void aReceiptStaysOpenUntilItIsStored() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 2);
    rig.cutOff(rig.a);
    Receipt receipt = rig.buy(rig.a);
    rig.pass(40);
    rig.world.receipts().deliverOpen(rig.a, Rig.PLAYER);
    rig.pass(40);
    assertThat(receipt.answers()).isEqualTo(2);
    assertThat(receipt.grants()).isZero();
    rig.world.network().recover();
    rig.world.receipts().deliverOpen(rig.a, Rig.PLAYER);
    rig.pass(20);
    assertThat(receipt.grants()).isOne();
    rig.leave(rig.a, 2);
    rig.assertReleasedWith(610);
  }

  @Test
  void aGrantThatThrowsOrYieldsIsUndone() {
    for (String mistake : List.of("error('oops')", "task.wait(1) data.Coins += 1")) {
      String script =
          """
          Players.PlayerAdded:Connect(function(player)
            PlayerData.purchase(player.UserId, "id", function(data) data.Coins += 100 %s end)
          end)
          """;
      Rig rig = new Rig(source, script.formatted(mistake));
      rig.visit(rig.a);
      rig.assertReleasedWith(510);
      assertThat(rig.stored("Receipts")).isEqualTo(List.of());
    }
  }

  @Test
  void onlyTheLatestReceiptsAreKept() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 2);
    for (int i = 0; i < 201; i++) {
      rig.buy(rig.a);
      rig.pass(2);
    }
    rig.leave(rig.a, 2);
    rig.assertReleasedWith(20_610);
    assertThat((List<?>) rig.stored("Receipts")).hasSize(200);
  }
}
