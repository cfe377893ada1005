package dev.saveproof.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Text that ships in the jar. */
public final class Resources {
  private Resources() {}

  /** The version of saveproof. */
  public static String version() {
    return text(Resources.class, "version.txt").strip();
  }

  /** A file in the package of a class. */
  public static String text(Class<?> neighbour, String name) {
    try (InputStream in = neighbour.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
