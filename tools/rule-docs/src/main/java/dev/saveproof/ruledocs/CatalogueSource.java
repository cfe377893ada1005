package dev.saveproof.ruledocs;

import com.github.javaparser.ast.expr.StringLiteralExpr;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes the class that lists and creates the rules, so that nothing looks for them at run time.
 */
final class CatalogueSource {
  static final String PATH = "dev/saveproof/rules/GeneratedRules.java";

  private CatalogueSource() {}

  static String of(List<RulePage> pages) {
    return """
        package dev.saveproof.rules;

        import dev.saveproof.analyzer.finding.Level;
        import dev.saveproof.analyzer.finding.Rule;
        import java.util.List;

        /** Generated from the classes annotated {@code RuleInfo}. */
        final class GeneratedRules {
          static final List<RuleEntry> ALL = List.of(
        %s);

          private GeneratedRules() {}

          static Rule create(String id) {
            return switch (id) {
        %s
              default -> throw new IllegalArgumentException(id);
            };
          }
        }
        """
        .formatted(
            pages.stream().map(CatalogueSource::entry).collect(Collectors.joining(",\n")),
            pages.stream().map(CatalogueSource::creation).collect(Collectors.joining("\n")));
  }

  private static String entry(RulePage page) {
    return "      new ShippedRule(\"%s\", Level.%s, %s)"
        .formatted(page.id(), page.level(), new StringLiteralExpr().setString(page.summary()));
  }

  private static String creation(RulePage page) {
    return "      case \"%s\" -> new %s.%s();"
        .formatted(page.id(), page.packageName(), page.className());
  }
}
