package dev.saveproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Turns paths into URIs relative to the repository, or to the working directory without one. */
final class SarifPaths {
  private final Path root;

  SarifPaths(Path gameFolder, Path workingDirectory) {
    root = root(gameFolder, workingDirectory);
  }

  static Path root(Path gameFolder, Path workingDirectory) {
    // The working directory's repository comes first: in CI, the game may be a submodule of it.
    Path repository = gitRoot(workingDirectory);
    if (repository == null || !gameFolder.startsWith(repository)) {
      repository = gitRoot(gameFolder);
    }
    return repository == null ? workingDirectory : repository;
  }

  Json artifact(Path file) {
    return Json.of("uri", uri(file)).with("uriBaseId", file.startsWith(root) ? "%SRCROOT%" : null);
  }

  String uri(Path file) {
    if (!file.startsWith(root)) {
      return file.toUri().toASCIIString();
    }
    StringJoiner uri = new StringJoiner("/");
    for (Path name : root.relativize(file)) {
      uri.add(URLEncoder.encode(name.toString(), UTF_8).replace("+", "%20"));
    }
    return uri.toString();
  }

  private static @Nullable Path gitRoot(Path start) {
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve(".git"))) {
        return folder;
      }
    }
    return null;
  }
}
