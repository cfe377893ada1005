package dev.saveproof.rules.request;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reports a data store request that can throw with nothing to catch it.
 *
 * <h2>Why it matters</h2>
 *
 * Requests are web calls, and fail now and then on every live game. An uncaught error ends the
 * thread: the rest of a load never runs, or a save and all the saves after it are skipped.
 *
 * <h2>What counts</h2>
 *
 * A request is protected when every way to it passes through {@code pcall}, {@code xpcall} or a
 * Promise executor or handler in the same thread, in however many helpers. {@code
 * pcall(store:GetAsync(key))} protects nothing, and neither does a {@code pcall} around {@code
 * task.spawn}. An exported function that nothing in the game calls is taken to be called
 * unprotected; a local function that nothing uses is left alone.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   coins[player] = store:GetAsync(player.UserId) or 0
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(store.GetAsync, store, player.UserId)
 *   if ok then coins[player] = saved or 0 else player:Kick("Please rejoin.") end
 * end)
 * }</pre>
 */
@RuleInfo(id = "unprotected-call", level = Level.ERROR)
public final class UnprotectedCall implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Set<Site> reported = new HashSet<>();
    List<Effect.Request> handedOver = new ArrayList<>();
    for (Effect.Request request : analysis.requests()) {
      if (analysis.isProtected(request)) {
        continue;
      }
      if (request.context().thread().kind() == Context.Kind.HANDOVER) {
        handedOver.add(request);
      } else if (reported.add(request.site())) {
        reporter.report(finding(request));
      }
    }
    for (Effect.Request request : handedOver) {
      if (reported.add(request.site())) {
        String callee = Excerpts.quote(request.context().thread().site(), "a function");
        reporter.undecided(
            new Undecided(
                Excerpts.request(request),
                "this request is run by " + callee + ", whose code is not in the game",
                false));
      }
    }
    for (Effect effect : analysis.effects()) {
      if (effect instanceof Effect.DoubtfulRequest
          && !analysis.isProtected(effect)
          && reported.add(effect.site())) {
        reporter.undecided(
            new Undecided(
                Excerpts.head(effect.site()),
                "this looks like a request, but nothing shows what it is called on",
                false));
      }
    }
  }

  private static Finding finding(Effect.Request request) {
    String method = "`" + request.operation().method() + "`";
    boolean writes = request.operation().changesStore();
    Story story =
        new Story()
            .pathTo(request)
            .at(
                request,
                writes
                    ? "the write fails and throws: it is lost, and the thread ends here"
                    : "the read fails and throws: the thread ends here, and the rest never runs");
    return Finding.at(Excerpts.request(request), method + " can throw, and nothing catches it")
        .withTrace(story.steps())
        .withHelp(
            writes
                ? "make the request inside `pcall`, in the same thread; if it fails, log the error and try again after a wait"
                : "make the request inside `pcall`, in the same thread; if it fails, try again or give up, but never take the failure for empty data");
  }
}
