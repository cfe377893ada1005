package dev.saveproof.grammar.parser;

import org.antlr.v4.runtime.ParserRuleContext;

/** A rule in progress. It holds an offset in place of a token, because tokens are reused. */
class RuleStart extends ParserRuleContext {
  int offset;

  RuleStart(ParserRuleContext parent, int invokingState) {
    super(parent, invokingState);
  }
}
