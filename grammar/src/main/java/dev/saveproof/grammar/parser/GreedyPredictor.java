package dev.saveproof.grammar.parser;

import java.util.Arrays;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.jspecify.annotations.Nullable;

/**
 * Settles the decisions that ANTLR could not turn into a switch. It takes the first alternative
 * that can start with the current token, and failing that the last, which leaves a loop or skips an
 * option. Luau's own parser decides in the same way, and it spares a cold process from building
 * ANTLR's prediction automata.
 */
final class GreedyPredictor extends ParserATNSimulator {
  /**
   * Filled on first use and without a lock, which the final field of {@link Choices} makes safe.
   */
  private static final @Nullable Choices[] BY_DECISION =
      new Choices[LuauParser._ATN.getNumberOfDecisions()];

  private final TokenWindow tokens;

  GreedyPredictor(Parser parser, TokenWindow tokens) {
    super(parser, LuauParser._ATN, LuauParser._decisionToDFA, LuauParser._sharedContextCache);
    this.tokens = tokens;
  }

  @Override
  public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
    Choices choices = BY_DECISION[decision];
    if (choices == null) {
      choices = new Choices(atn.getDecisionState(decision));
      BY_DECISION[decision] = choices;
    }
    return choices.byTokenType[tokens.current.type + 1];
  }

  private static final class Choices {
    /** Shifted by one, since the end of the file has the type -1. */
    final byte[] byTokenType = new byte[LuauParser._ATN.maxTokenType + 2];

    Choices(DecisionState decision) {
      int last = decision.getNumberOfTransitions();
      Arrays.fill(byTokenType, (byte) last);
      for (int alternative = last - 1; alternative >= 1; alternative--) {
        for (int type :
            LuauParser._ATN
                .nextTokens(decision.transition(alternative - 1).target, null)
                .toArray()) {
          if (type > 0) {
            byTokenType[type + 1] = (byte) alternative;
          }
        }
      }
    }
  }
}
