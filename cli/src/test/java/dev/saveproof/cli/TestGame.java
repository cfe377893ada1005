package dev.saveproof.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder that a test fills and checks. */
record TestGame(Path folder) {
  /** A first line, after which {@code store:GetAsync("x")} is an unprotected call and no more. */
  static final String STORE =
      "local store = game:GetService(\"DataStoreService\"):GetDataStore(\"News\")\n";

  private static final Pattern ANNOTATION =
      Pattern.compile("(?m)^::(\\w+) file=(.*?),line=(\\d+),.*title=saveproof%3A (.*?)::");

  TestGame write(String path, String text) {
    try {
      Files.createDirectories(folder.resolve(path).getParent());
      Files.writeString(folder.resolve(path), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  Invocation check(String... options) {
    return Invocation.in(
        folder, Stream.concat(Stream.of("check"), Stream.of(options)).toArray(String[]::new));
  }

  /** Each as in "error unprotected-call A.server.luau:2". */
  List<String> findings(String... options) {
    Invocation check =
        check(
            Stream.concat(Stream.of(options), Stream.of("--format=github")).toArray(String[]::new));
    if (check.status() == 2) {
      throw new AssertionError(check.err());
    }
    return ANNOTATION
        .matcher(check.out())
        .results()
        .map(m -> m.group(1) + " " + m.group(4) + " " + m.group(2) + ":" + m.group(3))
        .toList();
  }
}
