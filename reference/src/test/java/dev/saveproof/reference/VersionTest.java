package dev.saveproof.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.runtime.engine.User;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Schema versions, and the versions that the store keeps. */
class VersionTest extends ModuleTest {
  private static final String RESTORE_OLDEST =
      """
      Players.PlayerAdded:Connect(function(player)
        if player.UserId == %1$s then return end
        local versions = PlayerData.listVersions(%1$s)
        print(#versions, versions[1].time - versions[2].time >= 3600)
        print(PlayerData.restore(%1$s, versions[#versions].id))
      end)
      """
          .formatted(Rig.PLAYER.idText());

  private Source migrating(String steps) {
    return source.with("(data: any) -> () } = {}", "(data: any) -> () } = {" + steps + "}");
  }

  @Test
  void migrationsRunInOrderAndOnce() {
    Rig rig = new Rig(migrating("function(d) d.Coins += 1 end, function(d) d.Coins *= 2 end"));
    rig.visit(rig.a);
    rig.visit(rig.b);
    rig.assertReleasedWith(1022);
    assertThat(rig.stored("Version")).isEqualTo(3.0);
  }

  @Test
  void aMigrationThatFailsLeavesTheSaveAsItWas() {
    Rig rig = new Rig(migrating("function(d) d.Coins = 0 error('oops') end"));
    rig.join(rig.a, 120);
    assertThat(rig.isOn(rig.a)).isFalse();
    rig.assertReleasedWith(500);
    assertThat(rig.stored("Version")).isEqualTo(1.0);
  }

  @Test
  void newFieldsAreAddedAndNotShared() {
    String script =
        """
        Players.PlayerAdded:Connect(function(player)
          local pets = PlayerData.waitFor(player).Pets
          if pets then table.insert(pets, "cat") end
        end)
        """;
    Rig rig = new Rig(source.with("Coins = 0,", "Coins = 0, Pets = {},"), script);
    rig.visit(rig.a);
    rig.plant("{'Version':1,'Data':{'Coins':1},'Receipts':[]}");
    rig.visit(rig.a);
    assertThat(rig.stored("Data")).isEqualTo(Map.of("Coins", 11.0, "Pets", List.of("cat")));
  }

  @Test
  void aValueOfAnotherShapeIsLeftAlone() {
    for (String json : List.of("12", "{'Coins':5}", "{'Version':1,'Coins':5}")) {
      Rig rig = new Rig(source);
      rig.plant(json);
      rig.join(rig.a, 60);
      assertThat(rig.isOn(rig.a)).isFalse();
      assertThat(rig.requests()).isNotEmpty().noneMatch(request -> request.wasApplied());
    }
  }

  @Test
  void anOfflinePlayerIsRestoredEvenIfAnswersAreLost() {
    Rig rig = new Rig(migrating("function(d) d.Coins += 1 end"), RESTORE_OLDEST);
    rig.pass(7200);
    rig.visit(rig.a);
    int before = rig.requests().size();
    rig.world
        .network()
        .add(
            (request, fate) -> {
              if ((rig.requests().size() - before) % 2 == 1) {
                fate.failAfterActing();
              }
            });
    assertThat(restore(rig)).containsSubsequence("2 true", "true nil");
    rig.assertReleasedWith(501);
  }

  @Test
  void aPlayerWhoIsOnlineIsNotRestored() {
    Rig rig = new Rig(source, RESTORE_OLDEST);
    rig.pass(7200);
    rig.join(rig.a, 2);
    assertThat(restore(rig)).contains("false locked");
    rig.leave(rig.a, 2);
    rig.assertReleasedWith(510);
  }

  @Test
  void aVersionFromNewerCodeIsNotRestored() {
    Rig rig = new Rig(source, RESTORE_OLDEST);
    rig.plant("{'Version':2,'Data':{'Coins':1},'Receipts':[]}");
    rig.pass(7200);
    rig.plant("{'Version':1,'Data':{'Coins':7},'Receipts':[]}");
    assertThat(restore(rig)).contains("false newer");
    rig.assertReleasedWith(7);
  }

  /** Lets in the admin, and returns what their server prints. */
  private static List<String> restore(Rig rig) {
    rig.b.players().join(new User(2));
    rig.pass(60);
    return rig.b.printed().stream().map(line -> line.replace('\t', ' ')).toList();
  }
}
