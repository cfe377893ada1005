package dev.saveproof.game.rojo;

import dev.saveproof.game.disk.Names;

/**
 * What a file becomes.
 *
 * @param use one of the words that a sync rule's {@code use} takes, such as {@code moduleScript}
 * @param name the name of the instance
 */
record FileUse(String use, String name) {
  /** What Rojo makes of a file when no sync rule matches. */
  static FileUse byDefault(String fileName) {
    String stem = Names.stem(fileName);
    String inner = Names.stem(stem);
    String marker = stem.substring(inner.length());
    return switch (fileName.substring(stem.length())) {
      case ".lua", ".luau" ->
          switch (marker) {
            case ".server" -> new FileUse("serverScript", inner);
            case ".client" -> new FileUse("clientScript", inner);
            case ".plugin" -> new FileUse("pluginScript", inner);
            default -> new FileUse("moduleScript", stem);
          };
      case ".json", ".jsonc" ->
          switch (marker) {
            case ".project" -> new FileUse("project", inner);
            case ".model" -> new FileUse("jsonModel", inner);
            case ".meta" -> new FileUse("ignore", inner);
            default -> new FileUse("json", stem);
          };
      case ".toml" -> new FileUse("toml", stem);
      case ".yml", ".yaml" -> new FileUse("yaml", stem);
      case ".txt" -> new FileUse("text", stem);
      case ".csv" -> new FileUse("csv", stem);
      case ".rbxm", ".rbxmx" -> new FileUse("rbxm", stem);
      default -> new FileUse("ignore", stem);
    };
  }
}
