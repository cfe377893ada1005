package dev.saveproof.core.support;

import java.nio.file.Path;
import java.text.Normalizer;

/** Makes names comparable. A Mac may store an accent apart from its letter, and others do not. */
public final class Accents {
  private Accents() {}

  public static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  public static Path composed(Path path) {
    String composed = composed(path.toString());
    return composed.equals(path.toString()) ? path : path.getFileSystem().getPath(composed);
  }
}
