package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.effect.Patterns;
import java.util.ArrayList;
import java.util.List;

/**
 * A store's name, a scope or a key, with holes.
 *
 * @param display as people read it: {@code Player_{UserId}}
 */
public record KeyPattern(String display, List<Part> parts) {
  /** What a part is. */
  public enum Kind {
    TEXT,
    USER_ID,
    USER_NAME,
    UNKNOWN
  }

  /** The text is empty for a hole. */
  public record Part(Kind kind, String text) {}

  /** From one of the {@link Patterns}. */
  public static KeyPattern of(String pattern) {
    List<Part> parts = new ArrayList<>();
    int from = 0;
    for (int at = 0; at <= pattern.length(); at++) {
      Kind kind = at < pattern.length() ? kindOf(pattern.substring(at, at + 1)) : null;
      if (kind != Kind.TEXT) {
        if (from < at) {
          parts.add(new Part(Kind.TEXT, Patterns.display(pattern.substring(from, at))));
        }
        if (kind != null) {
          parts.add(new Part(kind, ""));
        }
        from = at + 1;
      }
    }
    return new KeyPattern(Patterns.display(pattern), parts);
  }

  private static Kind kindOf(String character) {
    return switch (character) {
      case Patterns.USER_ID -> Kind.USER_ID;
      case Patterns.USER_NAME -> Kind.USER_NAME;
      case Patterns.UNKNOWN -> Kind.UNKNOWN;
      default -> Kind.TEXT;
    };
  }

  public boolean has(Kind kind) {
    for (Part part : parts) {
      if (part.kind() == kind) {
        return true;
      }
    }
    return false;
  }
}
