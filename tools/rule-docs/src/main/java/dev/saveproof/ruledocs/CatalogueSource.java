package dev.saveproof.ruledocs;

import com.github.javaparser.utils.StringEscapeUtils;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes the classes that list the rules and hold their pages, so that nothing is looked for at run
 * time. Pages are constants because opening the jar for a resource adds a tenth to a short run.
 */
final class CatalogueSource {
  static final String RULES = "dev/saveproof/rules/GeneratedRules.java";
  private static final String PAGES = "dev/saveproof/rules/GeneratedPages.java";

  private CatalogueSource() {}

  /** The source files, by path. */
  static Map<String, String> of(List<RulePage> pages) {
    String rules =
        """
        package dev.saveproof.rules;

        import dev.saveproof.analyzer.finding.Level;
        import dev.saveproof.analyzer.finding.Rule;
        import java.util.List;

        /** Generated from the classes annotated {@code RuleInfo}. */
        final class GeneratedRules {
          static final List<RuleEntry> ALL = List.of(
        %s);

        %s}
        """
            .formatted(
                pages.stream().map(CatalogueSource::entry).collect(Collectors.joining(",\n")),
                lookup(
                    "Rule create",
                    pages,
                    p -> "new " + p.packageName() + "." + p.className() + "()"));
    String texts =
        """
        package dev.saveproof.rules;

        /** Generated from the rules' Javadoc. */
        final class GeneratedPages {
        %s
        %s}
        """
            .formatted(
                lookup("String text", pages, page -> literal(Pages.text(page))),
                lookup("String markdown", pages, page -> literal(Pages.markdown(page))));
    return Map.of(RULES, rules, PAGES, texts);
  }

  private static String entry(RulePage page) {
    return "      new ShippedRule(\"%s\", Level.%s, %s)"
        .formatted(page.id(), page.level(), literal(page.summary()));
  }

  /** A method that gives something for each rule's id. */
  private static String lookup(
      String typeAndName, List<RulePage> pages, Function<RulePage, String> expression) {
    String cases =
        pages.stream()
            .map(page -> "      case \"" + page.id() + "\" -> " + expression.apply(page) + ";")
            .collect(Collectors.joining("\n"));
    return """
          static %s(String id) {
            return switch (id) {
        %s
              default -> throw new IllegalArgumentException(id);
            };
          }
        """
        .formatted(typeAndName, cases);
  }

  private static String literal(String text) {
    return '"' + StringEscapeUtils.escapeJava(text) + '"';
  }
}
