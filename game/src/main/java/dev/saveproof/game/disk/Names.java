package dev.saveproof.game.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the names of files and folders say. */
public final class Names {
  /** In the order in which Rojo looks for them, and then Argon's. */
  private static final String[] INIT_SCRIPTS = {
    "init.luau",
    "init.lua",
    "init.server.luau",
    "init.server.lua",
    "init.client.luau",
    "init.client.lua",
    "init.plugin.lua",
    "init.plugin.luau",
    ".source.lua",
    ".source.server.lua",
    ".source.client.lua",
    ".source.luau",
    ".source.server.luau",
    ".source.client.luau"
  };

  private Names() {}

  public static boolean isScript(String name) {
    return endsWithInAnyCase(name, ".lua") || endsWithInAnyCase(name, ".luau");
  }

  public static boolean isProject(String name) {
    return name.endsWith(".project.json") || name.endsWith(".project.jsonc");
  }

  public static boolean isPlace(String name) {
    return endsWithInAnyCase(name, ".rbxl") || endsWithInAnyCase(name, ".rbxlx");
  }

  public static boolean isModel(String name) {
    return endsWithInAnyCase(name, ".rbxm") || endsWithInAnyCase(name, ".rbxmx");
  }

  public static boolean isInitScript(String name) {
    return (name.startsWith("init.") || name.startsWith(".source."))
        && List.of(INIT_SCRIPTS).contains(name);
  }

  /** The script that stands for a whole folder. */
  public static @Nullable Entry initScriptOf(Entry folder) {
    for (String name : INIT_SCRIPTS) {
      Entry init = folder.child(name);
      if (init != null && init.isFile()) {
        return init;
      }
    }
    return null;
  }

  /** A name without its last extension. */
  public static String stem(String name) {
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? name : name.substring(0, dot);
  }

  public static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The words of a name in lower case: {@code "(OLD) itemsConfig2"} has old, items and config. */
  public static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean letter = i < name.length() && Character.isLetter(name.charAt(i));
      boolean hump =
          letter
              && i > start
              && Character.isUpperCase(name.charAt(i))
              && Character.isLowerCase(name.charAt(i - 1));
      if (!letter || hump) {
        if (i > start) {
          words.add(lowerCase(name.substring(start, i)));
        }
        start = letter ? i : i + 1;
      }
    }
    return words;
  }

  /** Text as Luau holds it: one char for each byte of its UTF-8. */
  public static String toLuau(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  public static String fromLuau(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private static boolean endsWithInAnyCase(String name, String ending) {
    return name.regionMatches(true, name.length() - ending.length(), ending, 0, ending.length());
  }
}
