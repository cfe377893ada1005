package dev.saveproof.cli.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Paths to URIs and back. Editors spell one file in several ways, and each is answered in its own.
 */
final class Uris {
  private static final Pattern FILE = Pattern.compile("(?is)file:(?://([^/]*))?(/.*)");
  private static final Pattern DRIVE = Pattern.compile("(?s)/[A-Za-z]:(/.*)?");

  private final Map<Path, String> spellings = new ConcurrentHashMap<>();

  /** Empty for anything but a file, such as a new tab or an old version from Git. */
  static Optional<Path> path(String uri) {
    try {
      return name(uri, File.separatorChar == '\\')
          .map(name -> Path.of(name).toAbsolutePath().normalize());
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  /**
   * Not by {@link URI}, which refuses the spaces and brackets that some editors leave as they are.
   */
  static Optional<String> name(String uri, boolean windows) {
    Matcher parts = FILE.matcher(uri);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String host = decode(Objects.requireNonNullElse(parts.group(1), ""));
    String path = decode(parts.group(2));
    boolean isLocal = host.isEmpty() || host.equalsIgnoreCase("localhost");
    if (!windows) {
      return isLocal ? Optional.of(path) : Optional.empty();
    }
    if (DRIVE.matcher("/" + host).matches()) {
      path = "/" + host + path;
    } else if (!isLocal) {
      path = "//" + host + path;
    }
    if (DRIVE.matcher(path).matches()) {
      path =
          path.substring(1, 3).toUpperCase(Locale.ROOT)
              + (path.length() == 3 ? "/" : path.substring(3));
    }
    return Optional.of(path.replace('/', '\\'));
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  /** Like {@link #path}, and remembers the spelling. */
  Optional<Path> open(String uri) {
    Optional<Path> path = path(uri);
    path.ifPresent(found -> spellings.put(found, uri));
    return path;
  }

  String of(Path path) {
    return spellings.computeIfAbsent(path, unused -> path.toUri().toASCIIString());
  }
}
