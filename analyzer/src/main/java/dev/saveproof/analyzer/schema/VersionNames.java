package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** A version is a number like any other, so its name is what tells it from a level or a count. */
final class VersionNames {
  private static final Set<String> SHORT =
      Set.of("v", "ver", "schema", "fmt", "format", "rev", "revision");

  private static final Set<String> SUBJECTS =
      Set.of(
          "",
          "schema",
          "data",
          "save",
          "saved",
          "savedata",
          "playerdata",
          "profile",
          "format",
          "record",
          "store",
          "datastore",
          "migration",
          "dataschema",
          "saveschema");

  private VersionNames() {}

  private static String plain(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** Whether a field can be some version or other. */
  static boolean canBeVersion(String name) {
    String plain = plain(name);
    return SHORT.contains(plain)
        || (plain.contains("version") && !plain.contains("conversion"))
        || plain.contains("schema")
        || List.of("generation", "edition", "layout").contains(plain)
        || plain.startsWith("migrat")
        || isSchemaVersion(name);
  }

  /** Whether a field is the version of a whole save, and not of a tutorial or a build. */
  static boolean isSchemaVersion(String name) {
    String plain = plain(name);
    for (String ending : List.of("version", "ver", "format")) {
      if (plain.endsWith(ending)
          && SUBJECTS.contains(plain.substring(0, plain.length() - ending.length()))) {
        return true;
      }
    }
    return SHORT.contains(plain);
  }

  /** Each place where the server's code reads or assigns such a field. */
  static List<Site> uses(Program program) {
    List<Site> uses = new ArrayList<>();
    for (Unit unit : program.own()) {
      Set<String> names = new TreeSet<>();
      for (String name : unit.outline().memberNames()) {
        if (canEndVersion(name) && isSchemaVersion(name)) {
          names.add(name);
        }
      }
      for (String name : names) {
        for (Expr use : unit.outline().uses(name)) {
          Node user = unit.outline().parent(use);
          boolean isMethod =
              use instanceof Expr.MethodCall
                  || (user instanceof Expr.Call call && call.callee().id() == use.id())
                  || user instanceof Stat.GlobalFunction;
          if (!isMethod && Syntax.objectOf(Objects.requireNonNull(user)) != use) {
            uses.add(new Site(unit, use));
          }
        }
      }
    }
    return uses;
  }

  /** Spares most names the cost of being taken apart. */
  private static boolean canEndVersion(String name) {
    return !name.isEmpty() && "nrvatNRVAT".indexOf(name.charAt(name.length() - 1)) >= 0;
  }
}
