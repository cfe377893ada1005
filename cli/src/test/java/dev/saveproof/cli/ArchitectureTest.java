package dev.saveproof.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import dev.saveproof.analyzer.finding.Rule;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the arrows between modules, and the invariants in ARCHITECTURE.md. */
class ArchitectureTest {
  private static final String GRAMMAR = "dev.saveproof.grammar..";
  private static final String GAME = "dev.saveproof.game..";
  private static final String ANALYZER = "dev.saveproof.analyzer..";
  private static final String RULES = "dev.saveproof.rules..";
  private static final String FIXES = "dev.saveproof.fixes..";
  private static final String RUNTIME = "dev.saveproof.runtime..";
  private static final String CORE = "dev.saveproof.core..";
  private static final String CLI = "dev.saveproof.cli..";

  private static final JavaClasses SHIPPED =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/prelink/"))
          .importPackages("dev.saveproof");

  private static final DescribedPredicate<JavaClass> INPUT_AND_OUTPUT =
      resideInAnyPackage("java.net..", "java.nio.channels..")
          .and(DescribedPredicate.not(JavaClass.Predicates.type(java.net.URLEncoder.class)))
          .or(
              JavaClass.Predicates.belongToAnyOf(
                  Files.class,
                  java.io.File.class,
                  java.io.FileInputStream.class,
                  java.io.FileOutputStream.class,
                  java.io.FileReader.class,
                  java.io.FileWriter.class,
                  java.io.RandomAccessFile.class,
                  java.io.PrintStream.class,
                  Process.class,
                  ProcessBuilder.class));

  @Test
  void modulesDependOneWayAndTheEnginesMeetOnlyInCore() {
    holds(
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture()
            .layer("grammar")
            .definedBy(GRAMMAR)
            .layer("game")
            .definedBy(GAME)
            .layer("analyzer")
            .definedBy(ANALYZER)
            .layer("rules")
            .definedBy(RULES)
            .optionalLayer("fixes")
            .definedBy(FIXES)
            .layer("runtime")
            .definedBy(RUNTIME)
            .layer("core")
            .definedBy(CORE)
            .layer("cli")
            .definedBy(CLI)
            .whereLayer("grammar")
            .mayNotAccessAnyLayer()
            .whereLayer("game")
            .mayOnlyAccessLayers("grammar")
            .whereLayer("analyzer")
            .mayOnlyAccessLayers("grammar", "game")
            .whereLayer("rules")
            .mayOnlyAccessLayers("grammar", "game", "analyzer")
            .whereLayer("fixes")
            .mayOnlyAccessLayers("grammar", "game", "analyzer", "rules")
            .whereLayer("runtime")
            .mayOnlyAccessLayers("grammar", "game")
            .whereLayer("cli")
            .mayNotBeAccessedByAnyLayer());
  }

  @Test
  void antlrStaysInTheParser() {
    holds(
        noClasses()
            .that()
            .resideOutsideOfPackage(GRAMMAR)
            .or()
            .resideInAPackage("dev.saveproof.grammar.tree..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.antlr.."));
  }

  @Test
  void rulesDoNotUseEachOther() {
    List<Dependency> uses =
        SHIPPED.stream()
            .filter(ArchitectureTest::isRule)
            .flatMap(rule -> rule.getDirectDependenciesToSelf().stream())
            .filter(use -> !use.getOriginClass().getSimpleName().equals("GeneratedRules"))
            .filter(
                use ->
                    !use.getOriginClass()
                        .getName()
                        .startsWith(use.getTargetClass().getName() + "$"))
            .toList();
    assertThat(SHIPPED).anyMatch(ArchitectureTest::isRule);
    assertThat(uses).isEmpty();
  }

  @Test
  void rulesLeaveFollowingCodeToTheAnalyzer() {
    holds(
        noClasses()
            .that()
            .resideInAPackage(RULES)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                "dev.saveproof.grammar.tree..",
                "dev.saveproof.analyzer.walk",
                "dev.saveproof.analyzer.value"));
  }

  @Test
  void analysisDoesNoInputOrOutput() {
    holds(
        noClasses()
            .that()
            .resideInAnyPackage(GRAMMAR, ANALYZER, RULES, FIXES)
            .should()
            .dependOnClassesThat(INPUT_AND_OUTPUT));
  }

  @Test
  void simulatedScriptsReachNoFileProcessOrNetwork() {
    holds(
        noClasses()
            .that()
            .resideInAPackage(RUNTIME)
            .and()
            .resideOutsideOfPackage("dev.saveproof.runtime.verify")
            .should()
            .dependOnClassesThat(INPUT_AND_OUTPUT));
  }

  @Test
  void theCommandLineReachesTheEnginesThroughTheFacade() {
    holds(
        noClasses()
            .that()
            .resideInAPackage(CLI)
            .should()
            .dependOnClassesThat(
                resideInAnyPackage(
                        GRAMMAR, GAME, "dev.saveproof.analyzer", "dev.saveproof.runtime.vm..")
                    .or(JavaClass.Predicates.simpleName("Verifier"))));
  }

  @Test
  void nothingShipsThatIsSlowToStartOrForTheBuildAlone() {
    holds(
        noClasses()
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("com.fasterxml.jackson.databind..", "com.github.javaparser.."));
  }

  private static boolean isRule(JavaClass type) {
    return type.isAssignableTo(Rule.class) && !type.isInterface();
  }

  private static void holds(ArchRule rule) {
    rule.check(SHIPPED);
  }
}
