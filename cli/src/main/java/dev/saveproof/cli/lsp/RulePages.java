package dev.saveproof.cli.lsp;

import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes rules' pages to a private temporary folder, so that an editor can link to them offline.
 */
final class RulePages implements AutoCloseable {
  private final Map<String, Path> pages = new HashMap<>();
  private @Nullable Path folder;
  private boolean isClosed;

  /** Null if the page cannot be written, which costs only the link. */
  synchronized @Nullable Path of(String rule) {
    RuleEntry entry = pages.containsKey(rule) || isClosed ? null : RuleCatalogue.find(rule);
    if (entry != null) {
      try {
        if (folder == null) {
          folder = Files.createTempDirectory("saveproof-rules");
          // Some editors end a server with a signal.
          folder.toFile().deleteOnExit();
        }
        Path page = Files.writeString(folder.resolve(rule + ".md"), entry.markdown());
        page.toFile().deleteOnExit();
        pages.put(rule, page);
      } catch (IOException e) {
        return null;
      }
    }
    return pages.get(rule);
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    pages.values().forEach(page -> page.toFile().delete());
    if (folder != null) {
      folder.toFile().delete();
    }
  }
}
