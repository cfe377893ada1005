package dev.saveproof.core.fix;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.fixes.Remedy;
import java.util.List;

/**
 * Where patches come from: {@link dev.saveproof.fixes.Fixes#propose}, or someone who has one in
 * hand.
 */
interface Proposer {
  List<Remedy> propose(String rule, Analysis analysis, List<Finding> findings);
}
