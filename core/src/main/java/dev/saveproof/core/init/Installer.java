package dev.saveproof.core.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.rojo.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds the reference module and its example to a game: all that it should, or nothing. */
public final class Installer {
  private static final String MODULE = "PlayerData.luau";
  private static final String EXAMPLE = "CoinShop.server.luau";

  // Text, not analysis: a mere mention is reason enough not to risk displacing a handler.
  private static final Pattern RECEIPTS = Pattern.compile("ProcessReceipt|BindReceiptHandler");
  private static final Pattern STORES = Pattern.compile("DataStoreService");
  private static final Pattern OWN_STORE =
      Pattern.compile("DataStore\\(\\s*[\"']PlayerRecords[\"']");

  private Installer() {}

  /** Installs in the game at a folder or project file, or in a folder within a game. */
  public static Installation install(Path path) {
    Path named = path.toAbsolutePath().normalize();
    Site site = Site.of(named);
    Path folder = ServerFolders.choose(site, named);
    Path module = folder.resolve(MODULE);
    Path example = folder.resolve(EXAMPLE);
    List<SourceFile> others =
        site.scripts().stream()
            .map(Script::file)
            .filter(file -> !file.path().equals(module) && !file.path().equals(example))
            .filter(file -> file.ownership() != SourceFile.Ownership.TEST)
            .toList();
    for (SourceFile other : others) {
      // Two copies would each wait for the other's lock.
      if (mentions(other, OWN_STORE)) {
        throw new SaveproofException(
            other.path()
                + " already uses the module's data store, PlayerRecords; nothing was installed");
      }
    }
    Path handler = firstMention(others, RECEIPTS);
    List<Path> wanted = handler == null ? List.of(module, example) : List.of(module);
    List<Path> created = new ArrayList<>(wanted);
    created.removeIf(Installer::isInstalled);

    try (NewFiles files = new NewFiles()) {
      created.forEach(file -> files.create(file, shipped(String.valueOf(file.getFileName()))));
      if (!site.holds(module, Script.Role.MODULE)
          || (handler == null && !site.holds(example, Script.Role.SERVER))) {
        throw new SaveproofException(
            "scripts in "
                + folder
                + " would not run in ServerScriptService, so nothing was installed;"
                + " name a folder of server scripts");
      }
      files.keep();
    }
    Project project = site.project();
    return new Installation(
        site.folder(),
        project == null ? null : project.file().path(),
        module,
        handler == null ? example : null,
        List.copyOf(created),
        handler,
        firstMention(others, STORES) != null);
  }

  /** Refuses if anything else has the file's name in the game, as PlayerData.lua would. */
  private static boolean isInstalled(Path file) {
    String name = String.valueOf(file.getFileName());
    Path folder = Objects.requireNonNull(file.getParent());
    Entry listed = Site.entryAt(folder);
    boolean isThere = false;
    for (Entry entry : listed == null ? List.<Entry>of() : listed.children()) {
      if (entry.name().equals(name) && entry.isFile() && isShipped(entry.read(), name)) {
        isThere = true;
      } else if (instanceName(entry.name()).equalsIgnoreCase(instanceName(name))) {
        throw new SaveproofException(
            entry.path()
                + " already exists, and init never overwrites; to install beside it, name a new"
                + " folder such as "
                + folder.resolve("Saves"));
      }
    }
    return isThere;
  }

  private static String instanceName(String fileName) {
    return fileName.split("\\.", -1)[0];
  }

  private static @Nullable Path firstMention(List<SourceFile> files, Pattern words) {
    return files.stream()
        .filter(file -> mentions(file, words))
        .map(SourceFile::path)
        .findFirst()
        .orElse(null);
  }

  private static boolean mentions(SourceFile file, Pattern words) {
    return words.matcher(file.text()).find();
  }

  private static boolean isShipped(byte[] bytes, String name) {
    String text = new String(bytes, UTF_8).replace("\uFEFF", "").replace("\r\n", "\n");
    return text.equals(shipped(name));
  }

  private static String shipped(String name) {
    try (InputStream in = Installer.class.getResourceAsStream("/dev/saveproof/reference/" + name)) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
