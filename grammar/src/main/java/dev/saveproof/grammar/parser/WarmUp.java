package dev.saveproof.grammar.parser;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saveproof.grammar.HeadStart;

/** Parses a sample of the common forms in the background, once in a process. */
public final class WarmUp implements Runnable {
  static final String SAMPLE =
      """
      -- A comment.
      export type T<U> = {a: U?, [string]: (b: "c" | nil) -> ()}
      local function f(a: T<U>, ...): number
        for i = 1, #a do a[i] += -0.5 end
        for k, v in a do if k == nil then continue elseif v then break else a.b = true end end
        while not a do a:m({c = "\\n", [1] = `{a}`}, ...) end
        return if a then (a :: any) else f(function() end)
      end
      function g() local a = 1e3 end
      """;

  private static volatile boolean hasStarted;

  private WarmUp() {}

  public static void start() {
    if (!hasStarted && Runtime.getRuntime().availableProcessors() > 1) {
      hasStarted = true;
      HeadStart.begin("saveproof-warm-up", new WarmUp());
    }
  }

  @Override
  public void run() {
    SourceParser.parse(SAMPLE.getBytes(US_ASCII));
  }
}
