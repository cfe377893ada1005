package dev.saveproof.rules.request;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.layout.Misuses;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a request that fails every time, for the way it is written.
 *
 * <h2>Why it matters</h2>
 *
 * Inside {@code pcall} such a request looks like an outage that never ends. Nothing is ever loaded
 * or saved, and no retry helps.
 *
 * <h2>What counts</h2>
 *
 * A dot in place of a colon; a missing key, value or transform, {@code nil} included; an empty key;
 * a store's name, a scope or a key of over 50 bytes; a page size outside 1 to 100; and a method
 * that the kind of store lacks, such as {@code GetSortedAsync} on a standard store.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   print(pcall(store.GetAsync, player.UserId))
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   print(pcall(store.GetAsync, store, player.UserId))
 * end)
 * }</pre>
 */
@RuleInfo(id = "invalid-request", level = Level.ERROR)
public final class InvalidRequest implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Misuses.Misuse misuse : Misuses.of(analysis)) {
      Effect.Request request = misuse.request();
      Story story =
          new Story().pathTo(request).at(request, "this throws, however often it is tried");
      reporter.report(
          Finding.at(
                  Excerpts.request(request),
                  "`" + request.operation().method() + "` always fails here: " + cause(misuse))
              .withTrace(story.steps())
              .withHelp(help(misuse.kind())));
    }
  }

  private static String cause(Misuses.Misuse misuse) {
    String tooLong = " is longer than " + Misuses.MAX_LENGTH + " bytes";
    return switch (misuse.kind()) {
      case NO_STORE -> "it is not given its store";
      case NO_KEY -> "it is given no key";
      case NO_VALUE -> "it is given no value";
      case NO_TRANSFORM -> "it is given no function";
      case NO_VERSION -> "it is not told which version";
      case NO_DIRECTION -> "it is not told the order";
      case EMPTY_KEY -> "the key is empty";
      case LONG_KEY -> "the key" + tooLong;
      case LONG_NAME -> "the store's name" + tooLong;
      case LONG_SCOPE -> "the scope" + tooLong;
      case PAGE_SIZE -> "the page size is not between 1 and 100";
      case NEEDS_ORDERED_STORE -> misuse.address().storeLabel() + " is not an ordered store";
      case NEEDS_STANDARD_STORE -> misuse.address().storeLabel() + " is an ordered store";
    };
  }

  private static String help(Misuses.Kind kind) {
    return switch (kind) {
      case NO_STORE -> "call it with a colon, or pass the store as the first argument";
      case NO_KEY, EMPTY_KEY -> "pass a key, such as the player's `UserId`";
      case NO_VALUE -> "pass the value after the key; to delete a key, use `RemoveAsync`";
      case NO_TRANSFORM -> "pass a function that takes the stored value and returns the new one";
      case NO_VERSION -> "pass the version or the time after the key";
      case NO_DIRECTION -> "pass `true` for ascending or `false` for descending";
      case LONG_KEY, LONG_NAME, LONG_SCOPE -> "shorten it";
      case PAGE_SIZE -> "ask for at most 100, and get the rest with `AdvanceToNextPageAsync`";
      case NEEDS_ORDERED_STORE -> "keep these numbers in a store from `GetOrderedDataStore`";
      case NEEDS_STANDARD_STORE ->
          "only a store from `GetDataStore` has versions and lists its keys";
    };
  }
}
