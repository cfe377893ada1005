package dev.saveproof.core.verify;

import dev.saveproof.runtime.verify.ObservedSave;
import java.util.List;

/**
 * What one place showed.
 *
 * @param hasSave whether either engine found player data in it
 */
public record PlaceReport(
    String name, boolean hasSave, List<ScenarioReport> scenarios, List<ObservedSave> saves) {}
