package dev.saveproof.analyzer.flow;

/** A call as some callee sees it: {@code pcall(f, x)} is one of pcall, and one of {@code f}. */
record Invocation(CallSite call, Tuple arguments, Tuple results, int depth) {
  Invocation passedOn(Tuple passedArguments, Tuple passedResults) {
    return new Invocation(call, passedArguments, passedResults, depth + 1);
  }
}
