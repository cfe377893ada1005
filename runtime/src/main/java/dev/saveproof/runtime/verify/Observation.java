package dev.saveproof.runtime.verify;

import java.util.Set;

/**
 * What a drill showed.
 *
 * @param wasReached whether the code in question ran; if not, the rest says nothing
 * @param severity how much of the symptom there was; 0 for none
 * @param text what happened, as a phrase in lower case
 * @param errors the messages of the script errors that only the drill's fault brought about
 */
public record Observation(boolean wasReached, int severity, String text, Set<String> errors) {
  public static final Observation NOT_REACHED = new Observation(false, 0, "", Set.of());

  public static Observation of(int severity, String text) {
    return new Observation(true, severity, text, Set.of());
  }

  public boolean hasSymptom() {
    return wasReached && severity > 0;
  }
}
