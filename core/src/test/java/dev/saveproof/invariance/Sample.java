package dev.saveproof.invariance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.game.GameLoader;
import dev.saveproof.game.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A game's files by their paths, with one char for each byte. */
record Sample(String name, Map<String, String> files) {
  private static final Path TESTDATA = Path.of("../testdata");
  private static final Path EXAMPLES = Path.of("../rules/target/rule-docs/examples");
  private static final Path PRELUDE = Path.of("../rules/src/test/resources/prelude.luau");
  private static final Pattern FILE_NAME = Pattern.compile("(?m)^-- (\\S+\\.luau)\\n");

  static List<Sample> games() throws IOException {
    Map<String, Sample> games = new TreeMap<>();
    for (Path file : filesIn(TESTDATA)) {
      String[] path = nameIn(TESTDATA, file).split("/", 2);
      if (path.length == 2) {
        games
            .computeIfAbsent(path[0], name -> new Sample(name, new TreeMap<>()))
            .files
            .put(path[1], Files.readString(file, ISO_8859_1));
      }
    }
    return List.copyOf(games.values());
  }

  /** The examples on the rules' pages, but for those that are about the text of a script. */
  static List<Sample> examples() throws IOException {
    List<Sample> examples = new ArrayList<>();
    for (Path file : filesIn(EXAMPLES)) {
      String example = Files.readString(file, ISO_8859_1);
      String[] sources = FILE_NAME.split(example, -1);
      Map<String, String> files = new TreeMap<>();
      files.put("Main.server.luau", Files.readString(PRELUDE, ISO_8859_1) + sources[0]);
      Matcher name = FILE_NAME.matcher(example);
      for (int i = 1; name.find(); i++) {
        files.put(name.group(1), sources[i]);
      }
      examples.add(new Sample(nameIn(EXAMPLES, file), files));
    }
    examples.removeIf(example -> example.name.matches("(syntax-error|unused-suppression)/.*"));
    return examples;
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private static String nameIn(Path folder, Path file) {
    return folder.relativize(file).toString().replace('\\', '/');
  }

  Sample after(Rewrite rewrite, Random random) {
    Map<String, String> changed = new TreeMap<>(files);
    files.forEach(
        (path, source) -> {
          if (path.endsWith(".luau")) {
            changed.putAll(rewrite.apply(path, new Draft(source), random));
          }
        });
    return new Sample(name, changed);
  }

  Workspace load() {
    Map<String, String> texts = new TreeMap<>(files);
    texts.replaceAll((path, source) -> new String(source.getBytes(ISO_8859_1), UTF_8));
    return GameLoader.inMemory(texts);
  }

  @Override
  public String toString() {
    return name;
  }
}
