package dev.saveproof.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.engine.store.Version;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Loading, locking, retrying and saving. */
class SessionTest extends ModuleTest {
  @Test
  void aNewPlayersSaveHasAVersionAndTheirUserId() {
    Rig rig = new Rig(source);
    rig.world.backend().replace(Rig.KEY, null);
    rig.visit(rig.a);
    rig.assertReleasedWith(10);
    assertThat(rig.stored("Version")).isEqualTo(1.0);
    assertThat(rig.world.backend().latest(Rig.KEY).labels().userIds())
        .containsExactly(Rig.PLAYER.id());
  }

  @Test
  void userIdsAndMetadataAreKept() {
    Rig rig = new Rig(source);
    Version.Labels labels = new Version.Labels(List.of(7.0, Rig.PLAYER.id()), Map.of("Tag", "x"));
    rig.world.backend().write(Rig.KEY, rig.stored(), labels);
    rig.visit(rig.a);
    assertThat(rig.world.backend().latest(Rig.KEY).labels()).isEqualTo(labels);
  }

  @Test
  void aFailedLoadIsLoggedAndItsPlayerKicked() {
    Rig rig = new Rig(source);
    rig.cutOff(rig.a);
    rig.join(rig.a, 17);
    assertThat(rig.isOn(rig.a)).isFalse();
    assertThat(rig.a.printed())
        .anyMatch(line -> line.contains("attempt 5 of 5 failed: 502"))
        .anyMatch(line -> line.contains(Rig.KEY.key() + ": not loaded (failed)"));
    rig.world.network().recover();
    rig.pass(120);
    rig.assertReleasedWith(500);
  }

  @Test
  void aLoadWhoseAnswerWasLostRecognisesItsOwnLock() {
    Rig rig = new Rig(source);
    rig.troubleNextRequest(Fate::failAfterActing);
    rig.join(rig.a, 5);
    rig.leave(rig.a, 5);
    rig.assertReleasedWith(510);
  }

  @Test
  void aFailedLoadReleasesTheLockThatItTook() {
    Rig rig = new Rig(source);
    rig.world.network().add((request, fate) -> fate.failAfterActing());
    rig.join(rig.a, 60);
    rig.assertReleasedWith(500);
  }

  @Test
  void aCrashedServersLockExpires() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 62);
    rig.a.crash();
    rig.join(rig.b, 60);
    assertThat(rig.isOn(rig.b)).isFalse();
    rig.pass(120);
    rig.visit(rig.b);
    rig.assertReleasedWith(520);
  }

  @Test
  void aLiveServersLockDoesNotExpire() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 600);
    rig.join(rig.b, 60);
    assertThat(rig.isOn(rig.b)).isFalse();
  }

  @Test
  void aServerThatLostTheLockWritesNothingAndKicks() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 62);
    rig.cutOff(rig.a);
    rig.pass(200);
    rig.visit(rig.b);
    rig.world.network().recover();
    rig.pass(90);
    assertThat(rig.isOn(rig.a)).isFalse();
    rig.assertReleasedWith(520);
  }

  @Test
  void aSessionsRequestsTakeTurns() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 2);
    rig.world.network().setLatency(2);
    rig.buy(rig.a);
    rig.buy(rig.a);
    rig.leave(rig.a, 30);
    List<Request> requests = rig.requests();
    assertThat(requests).hasSizeGreaterThan(3);
    for (int i = 1; i < requests.size(); i++) {
      assertThat(requests.get(i).begunAt()).isGreaterThanOrEqualTo(requests.get(i - 1).endedAt());
    }
  }

  @Test
  void theLastSaveOutlastsAnOutageWithCappedJitteredBackoff() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 2);
    int first = rig.requests().size();
    rig.cutOff(rig.a);
    rig.leave(rig.a, 120);
    rig.world.network().recover();
    rig.pass(10);
    rig.assertReleasedWith(510);
    List<Request> tries = rig.requests();
    List<Double> pauses =
        IntStream.range(first + 1, tries.size())
            .mapToObj(i -> tries.get(i).begunAt() - tries.get(i - 1).endedAt())
            .toList();
    assertThat(pauses.get(0)).isBetween(0.5, 1.1);
    assertThat(pauses.subList(3, pauses.size()))
        .allMatch(pause -> pause >= 4 && pause < 8.1)
        .anyMatch(pause -> pause < 6)
        .anyMatch(pause -> pause > 6);
  }

  @Test
  void aTransformThatFailsSilentlyIsLoggedAsAFailure() {
    String script =
        """
        Players.PlayerAdded:Connect(function(player)
          PlayerData.waitFor(player).Broken = setmetatable({}, { __iter = error })
          print("saved", PlayerData.save(player))
        end)
        """;
    Rig rig = new Rig(source, script, Variant.TRANSFORM_ERRORS_SILENT);
    rig.join(rig.a, 20);
    assertThat(rig.a.printed())
        .anyMatch(line -> line.matches("saved\\sfalse"))
        .anyMatch(line -> line.contains("not saved (failed)"));
  }

  @Test
  void progressFollowsAPlayerToTheNextServer() {
    Rig rig = new Rig(source);
    rig.visit(rig.a);
    rig.visit(rig.b);
    rig.assertReleasedWith(520);
  }

  @Test
  void aFullServerIsSavedInParallelAtShutdown() {
    Rig rig = new Rig(source, "", Variant.NO_LEAVE_ON_CLOSE);
    List<User> users = IntStream.rangeClosed(1, 50).mapToObj(User::new).toList();
    users.forEach(rig.a.players()::join);
    rig.pass(5);
    rig.world.network().setLatency(1.5);
    rig.a.shutdown().begin("DeveloperUpdate");
    assertThat(rig.world.runUntil(rig.a::isStopped, 10)).isTrue();
    assertThat(rig.world.backend().keysOf(Rig.KEY).values())
        .hasSameSizeAs(users)
        .allMatch(version -> ((Map<?, ?>) version.value()).containsKey("ReleasedBy"));
  }

  @Test
  void autosavesAreSpreadOverTheMinute() {
    Rig rig = new Rig(source);
    IntStream.rangeClosed(1, 30).forEach(number -> rig.a.players().join(new User(number)));
    rig.pass(62);
    assertThat(rig.requests().stream().skip(30).map(save -> (int) save.begunAt()).distinct())
        .hasSizeGreaterThan(15);
  }

  @Test
  void theGamesOwnLeaveHandlerCanStillChangeTheData() {
    String script =
        """
        Players.PlayerRemoving:Connect(function(player)
          local data = PlayerData.get(player)
          if data then data.Coins += 1 end
        end)
        """;
    for (Variant variant : List.of(Variant.HANDLERS_REVERSED, Variant.DEFERRED_SIGNALS)) {
      Rig rig = new Rig(source, script, variant);
      rig.visit(rig.a);
      rig.assertReleasedWith(511);
    }
  }

  @Test
  void aPlayerWhoJoinedBeforeTheModuleStartedIsLoaded() {
    Rig rig = new Rig(source.with("local VERSION =", "task.wait(5)\nlocal VERSION ="));
    rig.join(rig.a, 10);
    rig.leave(rig.a, 2);
    rig.assertReleasedWith(510);
  }

  @Test
  void aClosingServerTakesNoNewLock() {
    Rig rig = new Rig(source, "game:BindToClose(function() task.wait(5) end)");
    rig.a.shutdown().begin("DeveloperUpdate");
    rig.pass(1);
    rig.join(rig.a, 30);
    rig.assertReleasedWith(500);
  }
}
