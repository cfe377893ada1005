package dev.saveproof.game;

/**
 * A script at its place in a game's tree.
 *
 * @param mapped whether a project puts it there; otherwise its place was inferred
 */
public record Script(SourceFile file, GameNode node, Role role, boolean mapped) {
  /** When a script runs. */
  public enum Role {
    /** When a server starts. */
    SERVER,
    /** On players' devices. */
    CLIENT,
    /** When it is first required, on either side. */
    MODULE,
    /** Never on a live game: disabled, a plugin, or in a container where scripts do not start. */
    DORMANT
  }
}
