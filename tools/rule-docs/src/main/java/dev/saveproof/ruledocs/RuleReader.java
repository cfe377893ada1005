package dev.saveproof.ruledocs;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the classes annotated {@code @RuleInfo}, and insists that each is fully documented. */
final class RuleReader {
  /** GitHub's code scanning takes no longer description of a rule. */
  private static final int MAX_SUMMARY_LENGTH = 1024;

  private RuleReader() {}

  /** The rules under a source root, in order of id. */
  static List<RulePage> readAll(Path sourceRoot) throws IOException {
    List<Path> files;
    try (Stream<Path> walk = Files.walk(sourceRoot)) {
      files = walk.filter(path -> path.toString().endsWith(".java")).sorted().toList();
    }
    Map<String, RulePage> pages = new TreeMap<>();
    for (Path file : files) {
      try {
        for (RulePage page : read(Files.readString(file))) {
          RulePage other = pages.put(page.id(), page);
          if (other != null) {
            throw new IllegalArgumentException(other.className() + " has the same id");
          }
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
      }
    }
    return List.copyOf(pages.values());
  }

  private static List<RulePage> read(String source) {
    ParserConfiguration java17 =
        new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_17);
    ParseResult<CompilationUnit> parsed = new JavaParser(java17).parse(source);
    require(parsed.isSuccessful(), parsed.getProblems().toString());
    CompilationUnit unit = parsed.getResult().orElseThrow();
    String packageName = unit.getPackageDeclaration().map(p -> p.getNameAsString()).orElse("");
    return unit.getTypes().stream().flatMap(type -> page(packageName, type).stream()).toList();
  }

  private static Optional<RulePage> page(String packageName, TypeDeclaration<?> type) {
    Optional<AnnotationExpr> info = type.getAnnotationByName("RuleInfo");
    if (info.isEmpty()) {
      require(!isConcreteRule(type), "a rule without @RuleInfo would never run");
      return Optional.empty();
    }
    String javadoc = type.getJavadocComment().map(comment -> comment.getContent()).orElse("");
    RulePage page =
        new RulePage(
            member(info.get(), "id").asStringLiteralExpr().asString(),
            ((NodeWithSimpleName<?>) member(info.get(), "level")).getNameAsString(),
            packageName,
            type.getNameAsString(),
            JavadocBlocks.parse(javadoc));
    validate(page);
    return Optional.of(page);
  }

  private static boolean isConcreteRule(TypeDeclaration<?> type) {
    return type
        .toClassOrInterfaceDeclaration()
        .filter(declaration -> !declaration.isAbstract())
        .stream()
        .flatMap(declaration -> declaration.getImplementedTypes().stream())
        .anyMatch(implemented -> implemented.getNameAsString().equals("Rule"));
  }

  private static Expression member(AnnotationExpr annotation, String name) {
    return annotation.asNormalAnnotationExpr().getPairs().stream()
        .filter(pair -> pair.getNameAsString().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("@RuleInfo has no " + name))
        .getValue();
  }

  private static void validate(RulePage page) {
    require(page.id().matches("[a-z0-9]+(-[a-z0-9]+)*"), "an id is lower-case words and hyphens");
    require(
        !page.blocks().isEmpty() && page.blocks().get(0).kind() == Block.Kind.PARAGRAPH,
        "the Javadoc must start with a summary");
    require(page.summary().length() <= MAX_SUMMARY_LENGTH, "the summary is too long");
    require(
        !page.section(RulePage.WHY, Block.Kind.PARAGRAPH).isEmpty(),
        "the Javadoc needs a paragraph under <h2>" + RulePage.WHY + "</h2>");
    for (String heading : List.of(RulePage.BAD, RulePage.GOOD)) {
      require(
          !page.section(heading, Block.Kind.CODE).isEmpty(),
          "the Javadoc needs an example under <h2>" + heading + "</h2>");
    }
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
