package dev.saveproof.core.config;

import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Spelling;
import dev.saveproof.core.support.StoredFile;
import dev.saveproof.game.disk.Json;
import dev.saveproof.game.disk.Names;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a saveproof.toml. This class and its parser are loaded only when there is one. */
final class ConfigurationFile {
  private static final int VERSION = 1;
  private static final List<String> KEYS = List.of("version", "project", "exclude", "rules");
  private static final List<String> LEVELS = List.of("error", "warning", "note", "off");

  private final StoredFile file;
  private final Path folder;
  private final Map<String, Level> levels = new HashMap<>();
  private final Set<String> off = new HashSet<>();

  private ConfigurationFile(Path path) {
    file = new StoredFile(path);
    folder = Objects.requireNonNull(path.getParent());
  }

  static Configuration read(Path path) {
    return new ConfigurationFile(path).read();
  }

  private Configuration read() {
    Map<String, Object> top = Json.members(file.parse(new TomlFactory()));
    // First, since a later version may have other keys.
    file.requireVersion(top.getOrDefault("version", (double) VERSION), VERSION);
    for (String key : top.keySet()) {
      if (RuleCatalogue.find(key) != null) {
        throw invalid(key, "`" + key + "` is a rule, so it belongs below a line `[rules]`");
      }
      if (!KEYS.contains(key)) {
        throw invalid(
            key, Spelling.complaint("key", key, KEYS, "the keys are " + String.join(", ", KEYS)));
      }
    }
    if (!(top.getOrDefault("rules", Map.of()) instanceof Map)) {
      throw invalid("rules", "`rules` is a table: write `[rules]`, and a line for each rule");
    }
    for (Map.Entry<String, Object> rule : Json.members(top.get("rules")).entrySet()) {
      readLevel(rule.getKey(), rule.getValue());
    }
    return new Configuration(
        project(top.get("project")),
        exclusions(top.getOrDefault("exclude", List.of())),
        Map.copyOf(levels),
        Set.copyOf(off));
  }

  private void readLevel(String id, Object value) {
    if (KEYS.contains(id)) {
      throw invalid(id, "`" + id + "` is not a rule, so it belongs above the line `[rules]`");
    }
    if (RuleCatalogue.find(id) == null) {
      List<String> ids = RuleCatalogue.all().stream().map(RuleEntry::id).toList();
      throw invalid(id, Spelling.complaint("rule", id, ids, "see `saveproof explain`"));
    }
    String choices = "a rule is \"error\", \"warning\", \"note\" or \"off\"";
    if (!(value instanceof String typed)) {
      throw invalid(id, choices);
    }
    String word = typed.toLowerCase(Locale.ROOT);
    if (!LEVELS.contains(word)) {
      throw invalid(id, Spelling.complaint("level", typed, LEVELS, choices));
    }
    if (word.equals("off")) {
      off.add(id);
    } else {
      levels.put(id, Level.valueOf(word.toUpperCase(Locale.ROOT)));
    }
  }

  private @Nullable Path project(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (!(value instanceof String name) || !Names.isProject(name)) {
      throw invalid("project", "`project` names a Rojo project, as in \"default.project.json\"");
    }
    try {
      Path project = folder.resolve(path("project", name).replace('\\', '/')).normalize();
      if (Files.isRegularFile(project)) {
        return project;
      }
    } catch (InvalidPathException e) {
      throw invalid("project", "`" + name + "` is not a valid path: " + e.getReason());
    }
    throw invalid("project", "the project `" + name + "` does not exist");
  }

  private List<Exclusion> exclusions(Object value) {
    List<Exclusion> exclusions = new ArrayList<>();
    for (Object item : value instanceof List<?> items ? items : List.of(value)) {
      if (!(item instanceof String pattern) || pattern.isBlank()) {
        throw invalid("exclude", "`exclude` is a list of paths, as in [\"src/legacy\"]");
      }
      try {
        exclusions.add(new Exclusion(folder, path("exclude", pattern)));
      } catch (IllegalArgumentException e) {
        throw invalid("exclude", "`" + pattern + "` is not a valid pattern");
      }
    }
    return List.copyOf(exclusions);
  }

  /** Refuses text that would silently name another path than its author meant. */
  private String path(String key, String text) {
    if (text.chars().anyMatch(Character::isISOControl)) {
      throw invalid(key, "a backslash in `" + key + "` was read as an escape; write / instead");
    }
    if (text.indexOf('\uFFFD') >= 0) {
      throw invalid(key, "`" + text + "` is not UTF-8; save the file as UTF-8");
    }
    return text;
  }

  /** The parser keeps no positions, so this finds the first line that sets the key. */
  private SaveproofException invalid(String key, String problem) {
    Pattern sets = Pattern.compile("^[^#]*(?<![\\w-])" + Pattern.quote(key) + "[\"' \\t]*[=.\\]]");
    List<String> lines = file.text().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (sets.matcher(lines.get(i)).find()) {
        return file.invalid(i + 1, problem);
      }
    }
    return file.invalid(problem);
  }
}
