package dev.saveproof.core.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.saveproof.core.support.AtomicFile;
import dev.saveproof.core.support.StoredFile;
import dev.saveproof.game.disk.Json;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A baseline on disk: JSON with a sorted line for each finding, so that it merges well. */
public final class BaselineFile {
  private static final int VERSION = 1;

  private BaselineFile() {}

  public static List<Mark> read(Path path) {
    StoredFile file = new StoredFile(path);
    // Deleting the last line by hand leaves a comma behind.
    JsonFactory lenient =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();
    Map<String, Object> top = Json.members(file.parse(lenient));
    if (top.containsKey("version")) {
      file.requireVersion(top.get("version"), VERSION);
    }
    if (!top.containsKey("version") || !(top.get("findings") instanceof List<?> findings)) {
      throw file.invalid("this is not a baseline, which has a `version` and `findings`");
    }
    List<Mark> marks = new ArrayList<>();
    for (Object finding : findings) {
      List<String> texts = new ArrayList<>();
      for (String field : List.of("rule", "path", "function", "code", "reported")) {
        String text = Json.text(Json.members(finding).get(field));
        if (text == null) {
          throw file.invalid("finding " + (marks.size() + 1) + " has no text for `" + field + "`");
        }
        texts.add(text);
      }
      try {
        Path script = path.resolveSibling(texts.get(1)).normalize();
        marks.add(new Mark(texts.get(0), script, texts.get(2), texts.get(3), texts.get(4)));
      } catch (InvalidPathException e) {
        throw file.invalid("`" + texts.get(1) + "` is not a valid path: " + e.getReason());
      }
    }
    return marks;
  }

  public static void write(Path path, List<Mark> marks) {
    Path folder = Objects.requireNonNull(path.getParent());
    List<String> lines = new ArrayList<>();
    for (Mark mark : marks) {
      boolean sameDrive = folder.getRoot().equals(mark.path().getRoot());
      Path script = sameDrive ? folder.relativize(mark.path()) : mark.path();
      lines.add(
          "\n    {\"path\": %s, \"rule\": %s, \"function\": %s, \"code\": %s, \"reported\": %s}"
              .formatted(
                  quote(script.toString().replace(File.separatorChar, '/')),
                  quote(mark.rule()),
                  quote(mark.function()),
                  quote(mark.code()),
                  quote(mark.reported())));
    }
    lines.sort(null);
    String findings = "\"findings\": [" + String.join(",", lines) + "\n  ]";
    String text = "{\n  \"version\": " + VERSION + ",\n  " + findings + "\n}\n";
    AtomicFile.write(path, text.getBytes(UTF_8));
  }

  private static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
