package dev.saveproof.rules.shutdown;

import static dev.saveproof.rules.Snippets.DATA_MODULE;
import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Whether a callback is ever bound on a live server, and when that cannot be known. */
class CallbackReachabilityTest {
  private static final String REPORTED_SESSIONS =
      mark(SESSIONS, "store.SetAsync", "expect: missing-bind-to-close");
  private static final String UNDECIDED_SESSIONS =
      mark(SESSIONS, "store.SetAsync", "undecided: missing-bind-to-close");

  private final RuleTester rule = RuleTester.of(new MissingBindToClose());

  @Test
  void callbackInAnotherScript() {
    rule.script(SESSIONS)
        .file(
            "Hold.server.luau",
            """
                local Config = require(script.Parent.Config)
                game:BindToClose(function() task.wait(Config.GRACE) end)
                """)
        .file(
            "Config.luau",
            """
                return { GRACE = 10 }
                """)
        .verify();
  }

  @Test
  void boundThroughPcall() {
    rule.script(
            SESSIONS
                + """
                pcall(game.BindToClose, game, function() task.wait(10) end)
                """)
        .verify();
  }

  @Test
  void boundAfterALoopThatEnds() {
    rule.script(
            SESSIONS
                + """
                while true do
                  if workspace:FindFirstChild("Map") then break end
                  task.wait(1)
                end
                while task.wait() do
                  if _G.Ready then break end
                end
                game:BindToClose(function() task.wait(10) end)
                """)
        .verify();
  }

  @Test
  void boundByAModuleThatALoaderStarts() {
    rule.script(
            """
                for _, module in script.Parent.Systems:GetChildren() do
                  local ok, system = pcall(require, module)
                  if ok and system.Start then task.spawn(system.Start, system) end
                end
                """)
        .file("Systems/Data.luau", DATA_MODULE)
        .file(
            "Systems/Shutdown.luau",
            """
                return { Start = function() game:BindToClose(function() task.wait(10) end) end }
                """)
        .verify();
  }

  @Test
  void boundByAKnitService() {
    rule.script(
            """
                local Knit = require(game.ReplicatedStorage.Packages.Knit)
                Knit.AddServicesDeep(script.Parent.Services)
                Knit.Start()
                """)
        .file("Services/Data.luau", DATA_MODULE)
        .file(
            "Services/Shutdown.luau",
            """
                local Shutdown = require(game.ReplicatedStorage.Packages.Knit).CreateService({ Name = "Shutdown" })
                function Shutdown:KnitInit() game:BindToClose(function() task.wait(10) end) end
                return Shutdown
                """)
        .verify();
  }

  @Test
  void callbackBoundInStudioOnly() {
    rule.script(
            REPORTED_SESSIONS
                + """
                local inStudio = game.JobId == ""
                if inStudio then game:BindToClose(function() task.wait(3) end) end
                """)
        .verify();
  }

  @Test
  void boundAfterACallThatNeverReturns() {
    rule.script(
            REPORTED_SESSIONS
                + """
                local function runRounds() while task.wait(60) do print("round") end end
                runRounds()
                game:BindToClose(function() task.wait(10) end)
                """)
        .verify();
  }

  @Test
  void boundAfterRequiringAModuleThatNeverReturns() {
    rule.script(
            REPORTED_SESSIONS
                + """
                require(script.Parent.Rounds)
                game:BindToClose(function() task.wait(10) end)
                """)
        .file(
            "Rounds.luau",
            """
                repeat task.wait(60) until false
                return {}
                """)
        .verify();
  }

  @Test
  void boundInAFunctionThatNothingCalls() {
    rule.script(
            REPORTED_SESSIONS
                + """
                local function setUp() game:BindToClose(function() task.wait(10) end) end
                """)
        .verify();
  }

  @Test
  void boundInAModuleThatNothingRequires() {
    rule.script(REPORTED_SESSIONS)
        .file(
            "Shutdown.luau",
            """
                game:BindToClose(function() task.wait(10) end)
                return {}
                """)
        .verify();
  }

  @Test
  void boundOnTheClient() {
    rule.script(REPORTED_SESSIONS)
        .file(
            "Hold.client.luau",
            """
                game:BindToClose(function() task.wait(10) end)
                """)
        .verify();
  }

  @Test
  void ownMethodOfTheSameName() {
    rule.script(
            REPORTED_SESSIONS
                + """
                local Door = { BindToClose = function(self, action) self.onClose = action end }
                Door:BindToClose(function() task.wait(10) end)
                """)
        .verify();
  }

  @Test
  void unparsedScriptCouldHoldTheCallback() {
    rule.script(UNDECIDED_SESSIONS)
        .file(
            "Shutdown.server.luau",
            """
                game:BindToClose(function() task.wait(10) end -- expect: syntax-error
                """)
        .verify();
  }

  @Test
  void unparsedClientScriptCouldNotHoldIt() {
    rule.script(REPORTED_SESSIONS)
        .file(
            "Hud.client.luau",
            """
                local = 1 -- expect: syntax-error
                """)
        .verify();
  }

  @Test
  void missingModuleIsHandedTheSave() {
    rule.script(
            UNDECIDED_SESSIONS
                + """
                require(game.ReplicatedStorage.Packages.Lifecycle).onClose(function()
                  for player in sessions do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void missingModuleIsHandedTheStore() {
    rule.script(
            UNDECIDED_SESSIONS
                + """
                require(game.ReplicatedStorage.Packages.Flusher).watch(store, sessions)
                """)
        .verify();
  }

  @Test
  void callbackComesFromAMissingModule() {
    rule.script(
            UNDECIDED_SESSIONS
                + """
                game:BindToClose(require(game.ReplicatedStorage.Packages.Flusher).flush)
                """)
        .verify();
  }

  @Test
  void missingModuleThatNeverSeesTheSave() {
    rule.script(
            REPORTED_SESSIONS
                + """
                require(game.ReplicatedStorage.Packages.Weather).start("rain")
                """)
        .verify();
  }

  @Test
  void boundBehindASettingThatIsOff() {
    behindSetting(REPORTED_SESSIONS, "return { flush = false }");
  }

  @Test
  void boundBehindASettingThatIsOn() {
    behindSetting(SESSIONS, "return { flush = true }");
  }

  @Test
  void boundBehindASettingThatIsFilledIn() {
    behindSetting(
        SESSIONS,
        """
        local Config = { flush = false }
        for name, value in script:GetAttributes() do Config[name] = value end
        return Config
        """);
  }

  private void behindSetting(String sessions, String config) {
    rule.script(
            sessions
                + """
                local Config = require(script.Parent.Config)
                if Config.flush then game:BindToClose(function() task.wait(10) end) end
                """)
        .file("Config.luau", config)
        .verify();
  }
}
