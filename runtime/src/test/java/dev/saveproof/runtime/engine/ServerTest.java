package dev.saveproof.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.runtime.vm.Values;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServerTest {
  @Test
  void threadsResumeInRobloxsOrder() {
    assertThat(
            Scene.output(
                """
            task.cancel(task.delay(0, print, "cancelled"))
            task.delay(0, print, "delayed")
            task.defer(print, "deferred")
            task.spawn(print, "spawned")
            print("main")
            print(string.format("%.3f", task.wait(0.51)))
            """))
        .containsExactly("spawned", "main", "deferred", "delayed", "0.517");
  }

  @Test
  void handlersAreImmediateDeferredOrReversed() {
    String source =
        """
        local event = Instance.new("BindableEvent")
        event.Event:Connect(function() print("first") end)
        event.Event:Connect(function() print("second") end)
        event:Fire()
        print("fired")
        """;
    assertThat(Scene.output(source)).containsExactly("first", "second", "fired");
    assertThat(Scene.output(source, Variant.DEFERRED_SIGNALS))
        .containsExactly("fired", "first", "second");
    assertThat(Scene.output(source, Variant.HANDLERS_REVERSED))
        .containsExactly("second", "first", "fired");
  }

  @Test
  void anErrorEndsOnlyItsThread() {
    Scene scene = new Scene("task.spawn(error, 'boom') print('alive')");
    assertThat(scene.errors()).containsExactly("boom");
    assertThat(scene.server.printed()).containsExactly("alive");
  }

  @Test
  void valuesCoerceAndBindablesCopy() {
    assertThat(
            Scene.output(
                """
            local coins = Instance.new("IntValue")
            coins.Changed:Connect(print)
            coins.Value = 2.5
            coins.Value = "3"
            local event, sent = Instance.new("BindableEvent"), setmetatable({}, {})
            event.Event:Connect(function(got) print(got == sent, getmetatable(got)) end)
            event:Fire(sent)
            """))
        .containsExactly("3", "false nil");
  }

  @Test
  void aModuleRunsOnceAndOthersWaitForIt() {
    String requirer = "print(require(script.Parent.Slow))";
    Scene scene =
        new Scene(
            Map.of(
                "A.server.luau",
                requirer,
                "B.server.luau",
                requirer,
                "Slow.luau",
                "print('loading') task.wait(1) return 7"));
    assertThat(scene.outputAfter(5)).containsExactly("loading", "7", "7");
  }

  @Test
  void aDestroyedScriptNeverResumes() {
    assertThat(Scene.output("script:Destroy() print('still') task.wait() print('never')"))
        .containsExactly("still");
  }

  @Test
  void aKickedPlayerLeavesLaterAndLosesTheirParent() {
    Scene scene =
        new Scene(
            """
            Players.PlayerAdded:Connect(function(player) player:Kick() print("kicked") end)
            Players.PlayerRemoving:Connect(function(player, reason)
              print(player.Parent, reason.Name)
              task.wait()
              print(player.Parent, #Players:GetPlayers())
            end)
            """);
    scene.server.players().join(User.FIRST);
    assertThat(scene.outputAfter(5)).containsExactly("kicked", "Players CreatorKick", "nil 0");
  }

  @Test
  void closeCallbacksRunTogetherForAtMostThirtySeconds() {
    Scene scene =
        new Scene(
            """
            game:BindToClose(function(reason) print(reason.Name, #Players:GetPlayers()) task.wait(29) print("late") task.wait(2) print("never") end)
            game:BindToClose(function() task.wait(1) print(#Players:GetPlayers()) end)
            """);
    scene.server.players().join(User.FIRST);
    scene.server.shutdown().begin("DeveloperUpdate");
    assertThat(scene.outputAfter(60)).containsExactly("DeveloperUpdate 1", "0", "late");
    assertThat(scene.server.isStopped()).isTrue();
  }

  @Test
  void anOpenReceiptGoesToTheMostSpecificHandlerOnEachJoin() {
    Scene scene =
        new Scene(
            """
            local market, calls = game:GetService("MarketplaceService"), 0
            market.ProcessReceipt = function(receipt) print("legacy", receipt.ProductId) return Enum.ProductPurchaseDecision.PurchaseGranted end
            market:BindReceiptHandler(Enum.ReceiptType.DeveloperProduct, function(receipt)
              calls += 1
              print("bound", receipt.ProductId)
              return if calls == 2 then Enum.ReceiptDecision.Processed else Enum.ReceiptDecision.NotProcessedYet
            end, { 2 })
            """);
    scene.server.players().join(User.FIRST);
    scene.world.runFor(5);
    scene.world.receipts().purchase(scene.server, User.FIRST, 1, 0);
    scene.world.receipts().purchase(scene.server, User.FIRST, 2, 0);
    for (int visit = 0; visit < 2; visit++) {
      scene.server.players().leave(User.FIRST);
      scene.server.players().join(User.FIRST);
      scene.world.runFor(5);
    }
    assertThat(scene.outputAfter(0)).containsExactly("legacy 1", "bound 2", "bound 2");
  }

  @Test
  void contentOfThePlaceFileIsMadeUpButNeverFound() {
    assertThat(
            Scene.output(
                """
            local pad = workspace.Map:WaitForChild("Pad")
            print(pad == workspace.Map.Pad, typeof(pad.Position), #pad:GetChildren(), workspace:FindFirstChild("Other"))
            pad.Touched:Connect(print)
            pad.Sign:Flash().Label.Text = "hello"
            print((pcall(function() return Instance.new("Folder").Missing end)))
            """))
        .containsExactly("true Vector3 0 nil", "false");
  }

  @Test
  void waitForChildGivesScriptsAMoment() {
    assertThat(
            Scene.output(
                """
            task.delay(0.1, function() Instance.new("IntValue", workspace).Name = "Round" end)
            print(workspace:WaitForChild("Round").ClassName)
            """))
        .containsExactly("IntValue");
  }

  @Test
  void datatypesCompute() {
    assertThat(
            Scene.output(
                """
            local frame = CFrame.new(1, 2, 3) * CFrame.Angles(0, math.pi / 2, 0)
            print(frame.LookVector:FuzzyEq(Vector3.new(-1, 0, 0)), (frame:Inverse() * frame).Position.Magnitude < 1e-5)
            print(Color3.fromHex("#f00") == Color3.fromRGB(255, 0, 0), Enum.Material.Wood.Value)
            print(DateTime.fromIsoDate("2020-01-02T10:30:45Z").UnixTimestamp, Random.new(1):NextNumber() == Random.new(1):NextNumber())
            local Http = game:GetService("HttpService")
            print(Http:JSONEncode({ 1.5, "é\\n", {}, { a = true } }), Http:JSONDecode('["\\\\u00e9"]')[1] == "é")
            """))
        .containsExactly(
            "true true",
            "true 512",
            "1577961045 true",
            Values.fromText("[1.5,\"é\\n\",[],{\"a\":true}] true"));
  }
}
