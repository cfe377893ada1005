package dev.saveproof.game.layout;

import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the folders around a file suggest that it belongs.
 *
 * @param isExact whether a folder bears the service's own name
 * @param side the service that some folder hints at, even one too deep to move the file there
 * @param folders those between the service and the file
 */
record Whereabouts(String service, boolean isExact, @Nullable String side, List<Entry> folders) {
  private static final List<String> SOURCE_FOLDERS = List.of("src", "source", "game", "scripts");

  static Whereabouts of(Entry entry, Entry base) {
    List<Entry> steps = entry.stepsFrom(base);
    List<Entry> folders = steps.subList(0, Math.max(0, steps.size() - 1));
    if (base.isFolder()
        && (Services.isUnmistakable(base.name()) || Names.initScriptOf(base) != null)) {
      folders.add(0, base);
    }
    int sideAt = -1;
    String side = null;
    boolean nearTop = true;
    for (int i = 0; i < folders.size(); i++) {
      Entry folder = folders.get(i);
      String service = Services.namedBy(folder);
      if (service != null && (side == null || Services.isUnmistakable(folder.name()))) {
        return inService(service, folders.subList(i + 1, folders.size()));
      }
      if (side == null && Services.isSide(folder.name())) {
        side = Services.ofSide(folder.name());
        sideAt = nearTop ? i : -1;
      }
      // The parts of a module keep their places, whatever they are called.
      if (Names.initScriptOf(folder) != null) {
        break;
      }
      nearTop &= SOURCE_FOLDERS.contains(Names.lowerCase(folder.name()));
    }
    return side != null && sideAt >= 0
        ? new Whereabouts(side, false, side, folders.subList(sideAt, folders.size()))
        : new Whereabouts(Services.SERVER, false, side, folders);
  }

  private static Whereabouts inService(String service, List<Entry> folders) {
    String inner = folders.isEmpty() ? null : Services.namedBy(folders.get(0));
    return service.equals("StarterPlayer") && inner != null
        ? inService(inner, folders.subList(1, folders.size()))
        : new Whereabouts(service, true, service, folders);
  }
}
