package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.Parse;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** Runs the parser over one file, on a stack that is big enough for it. */
public final class SourceParser {
  /** Fits a stack of 256 KB, and nearly every real script. */
  private static final int SHALLOW_RULES = 128;

  private static final long DEEP_STACK_BYTES = 16L << 20;

  private SourceParser() {}

  public static Parse parse(byte[] source) {
    Parse shallow = parse(source, SHALLOW_RULES);
    if (shallow.error() == null || !shallow.error().isOverLimit()) {
      return shallow;
    }
    DeepParse deep = new DeepParse(source);
    new Thread(null, deep, "saveproof-deep-parse", DEEP_STACK_BYTES).start();
    return deep.result.join();
  }

  public static boolean haveSameTokens(byte[] one, byte[] other) {
    Scanner left = new Scanner(one);
    Scanner right = new Scanner(other);
    while (true) {
      Lexeme a = left.nextToken();
      Lexeme b = right.nextToken();
      if (a.type != b.type || !Arrays.equals(one, a.start, a.end, other, b.start, b.end)) {
        return false;
      }
      if (a.type == Lexeme.EOF) {
        return true;
      }
    }
  }

  private static Parse parse(byte[] source, int maxRules) {
    LuauParser parser = new LuauParser(new TokenWindow(new Scanner(source)));
    parser.prepare(maxRules);
    try {
      parser.chunk();
      return new Parse(parser.tree(), null);
    } catch (SyntaxFailure failure) {
      return new Parse(null, failure.error());
    }
  }

  private static final class DeepParse implements Runnable {
    private final byte[] source;
    private final CompletableFuture<Parse> result = new CompletableFuture<>();

    DeepParse(byte[] source) {
      this.source = source;
    }

    @Override
    public void run() {
      try {
        result.complete(parse(source, Integer.MAX_VALUE));
      } catch (RuntimeException | Error failure) {
        result.completeExceptionally(failure);
      }
    }
  }
}
