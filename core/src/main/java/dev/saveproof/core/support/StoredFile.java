package dev.saveproof.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import dev.saveproof.game.GameException;
import dev.saveproof.game.disk.Disk;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Json;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A versioned file that users keep beside their game. Each fault in it becomes one line. */
public final class StoredFile {
  private final Entry entry;
  private final String text;

  /** Takes an absolute, normalised path. */
  public StoredFile(Path path) {
    try {
      entry = Disk.open(path);
      text = new String(entry.read(), UTF_8);
    } catch (GameException e) {
      throw SaveproofException.of("reading " + path, e);
    }
    if (text.indexOf('\0') >= 0) {
      throw invalid("this is not UTF-8, and may be UTF-16; save the file as UTF-8");
    }
  }

  public String text() {
    return text;
  }

  /** Its value, as {@link Json} gives it. */
  public @Nullable Object parse(JsonFactory format) {
    try {
      return Json.read(entry, format);
    } catch (Json.InvalidException e) {
      throw new SaveproofException(entry.path() + " is " + e.getMessage(), e);
    }
  }

  public void requireVersion(@Nullable Object stated, int known) {
    if (!(stated instanceof Double version) || version < 1 || version != Math.rint(version)) {
      throw invalid("`version` must be the number " + known);
    }
    if (version > known) {
      throw invalid(
          "this is version "
              + version.longValue()
              + " of the format, and this saveproof reads version "
              + known
              + "; update saveproof");
    }
  }

  public SaveproofException invalid(String problem) {
    return new SaveproofException(entry.path() + ": " + problem);
  }

  public SaveproofException invalid(int line, String problem) {
    return new SaveproofException(entry.path() + ":" + line + ": " + problem);
  }
}
