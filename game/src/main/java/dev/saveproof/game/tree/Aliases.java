package dev.saveproof.game.tree;

import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Json;
import dev.saveproof.game.disk.Names;
import dev.saveproof.grammar.Luau;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The require aliases of {@code .luaurc} and {@code .config.luau} files. */
final class Aliases {
  /** A path without an alias, other than {@code @game}, and the folder that it starts from. */
  record Target(Entry folder, String path) {}

  private final Map<Entry, Map<String, String>> aliasesByFolder = new HashMap<>();

  /** The alias that a path starts with, in lower case and without its {@code @}. */
  static String nameIn(String path) {
    int slash = path.indexOf('/');
    return Names.lowerCase(path.substring(1, slash < 0 ? path.length() : slash));
  }

  /** Replaces the alias by its nearest definition, which may itself start with an alias. */
  @Nullable Target expand(@Nullable Entry start, String aliased) {
    Entry folder = start;
    String path = aliased;
    Set<String> used = new HashSet<>();
    while (folder != null && path.startsWith("@")) {
      String name = nameIn(path);
      String value = definedIn(folder).get(name);
      if (value != null) {
        if (!used.add(name)) {
          return null;
        }
        int slash = path.indexOf('/');
        path = slash < 0 ? value : value + path.substring(slash);
      } else if (name.equals("game") && !used.isEmpty()) {
        break;
      } else {
        folder = folder.parent();
      }
    }
    return folder == null ? null : new Target(folder, path);
  }

  private Map<String, String> definedIn(Entry folder) {
    Map<String, String> aliases = aliasesByFolder.get(folder);
    if (aliases == null) {
      aliases = inJson(folder.peek(".luaurc"));
      aliases = aliases.isEmpty() ? inLuau(folder.peek(".config.luau")) : aliases;
      aliasesByFolder.put(folder, aliases);
    }
    return aliases;
  }

  /** Reads {@code return {luau = {aliases = {...}}}} without running it. */
  private static Map<String, String> inLuau(@Nullable Entry file) {
    Chunk chunk = file == null || !file.isFile() ? null : Luau.parse(file.read()).chunk();
    Map<String, String> aliases = new HashMap<>();
    for (Stat statement : chunk == null ? List.<Stat>of() : chunk.main().body().statements()) {
      if (statement instanceof Stat.Return result && !result.values().isEmpty()) {
        Expr table = fieldsOf(fieldsOf(result.values().get(0)).get("luau")).get("aliases");
        for (Map.Entry<String, Expr> alias : fieldsOf(table).entrySet()) {
          if (alias.getValue() instanceof Expr.Str path) {
            aliases.put(Names.lowerCase(alias.getKey()), Names.fromLuau(path.value()));
          }
        }
      }
    }
    return aliases;
  }

  private static Map<String, Expr> fieldsOf(@Nullable Expr expression) {
    Map<String, Expr> fields = new HashMap<>();
    if (expression instanceof Expr.Table table) {
      for (Expr.Item item : table.items()) {
        if (item.key() instanceof Expr.Str key) {
          fields.put(key.value(), item.value());
        }
      }
    }
    return fields;
  }

  private static Map<String, String> inJson(@Nullable Entry file) {
    if (file == null || !file.isFile()) {
      return Map.of();
    }
    Object settings;
    try {
      settings = Json.read(file);
    } catch (Json.InvalidException e) {
      // Its requires stay unresolved, and an unresolved require never passes for a clean one.
      return Map.of();
    }
    Map<String, String> aliases = new HashMap<>();
    for (Map.Entry<String, Object> alias :
        Json.members(Json.members(settings).get("aliases")).entrySet()) {
      if (alias.getValue() instanceof String value) {
        aliases.put(Names.lowerCase(alias.getKey()), value);
      }
    }
    return aliases;
  }
}
