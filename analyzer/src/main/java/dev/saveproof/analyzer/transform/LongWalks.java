package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.story.Excerpts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The places where a walk ran out of steps before it could answer its question. */
public final class LongWalks {
  private static final int MAX_STEPS = 32_000;
  private static final int MAX_LATER_STEPS = 8_000;

  private final String question;
  private final Map<Site, Undecided> places = new LinkedHashMap<>();

  public LongWalks(String question) {
    this.question = question;
  }

  /** The steps that the next walk may take. Where one has run out, the others are likely to. */
  public int maxSteps() {
    return places.isEmpty() ? MAX_STEPS : MAX_LATER_STEPS;
  }

  public void add(Site site) {
    places.putIfAbsent(
        site,
        new Undecided(Excerpts.head(site), "too much code runs here to tell " + question, false));
  }

  public List<Undecided> gaps() {
    return List.copyOf(places.values());
  }
}
