package dev.saveproof.core.verify;

import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The final verdict on one scenario.
 *
 * @param risks losses that need a guess about Roblox, and so do not count towards the verdict
 * @param blocker present exactly when the verdict is inconclusive
 */
public record ScenarioReport(
    Scenario scenario,
    Verdict verdict,
    String summary,
    List<Incident> losses,
    List<Incident> risks,
    List<Symptom> symptoms,
    @Nullable Blocker blocker,
    int runs) {}
