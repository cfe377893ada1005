package dev.saveproof.ruledocs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The generator's entry point. */
public final class RuleDocs {

  private RuleDocs() {}

  /**
   * Takes three folders: the rules' sources, where to put the catalogue's source, and where to put
   * the manual's pages with the examples that tests run.
   */
  public static void main(String[] args) throws IOException {
    List<RulePage> pages = RuleReader.readAll(Path.of(args[0]));

    Map<String, String> docs = new HashMap<>();
    docs.put("pages/README.md", Pages.index(pages));
    for (RulePage page : pages) {
      docs.put("pages/" + page.id() + ".md", Pages.markdown(page));
      for (String heading : List.of(RulePage.BAD, RulePage.GOOD)) {
        String prefix = "examples/" + page.id() + "/" + heading.toLowerCase(Locale.ROOT) + "-";
        int number = 1;
        for (String example : page.section(heading, Block.Kind.CODE)) {
          docs.put(prefix + number++ + ".luau", example);
        }
      }
    }
    replaceContents(Path.of(args[1]), CatalogueSource.of(pages));
    replaceContents(Path.of(args[2]), docs);
  }

  /** Leaves unchanged files untouched, so that the compiler finds nothing to do. */
  private static void replaceContents(Path folder, Map<String, String> files) throws IOException {
    Map<Path, String> missing = new HashMap<>();
    files.forEach((name, content) -> missing.put(folder.resolve(name), content));
    try (Stream<Path> walk = Files.walk(Files.createDirectories(folder))) {
      for (Path file : walk.filter(Files::isRegularFile).toList()) {
        if (!missing.remove(file, Files.readString(file))) {
          Files.delete(file);
        }
      }
    }
    for (Map.Entry<Path, String> file : missing.entrySet()) {
      Files.createDirectories(file.getKey().getParent());
      Files.writeString(file.getKey(), file.getValue());
    }
  }
}
