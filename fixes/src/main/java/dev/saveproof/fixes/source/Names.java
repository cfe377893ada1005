package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes up names in a file's own case that neither collide with its names nor shadow them. */
public final class Names {
  private enum Case {
    CAMEL,
    PASCAL,
    SNAKE
  }

  private record Given(String name, Block scope) {}

  private final Tree tree;
  private final List<Given> given = new ArrayList<>();

  Names(Tree tree) {
    this.tree = tree;
  }

  /**
   * A name for a local that is declared just before a statement.
   *
   * @param wishes in camel case, the best first
   */
  public String variable(Stat at, String... wishes) {
    return free(at, cased(false, wishes));
  }

  public String function(Stat at, String... wishes) {
    return free(at, cased(true, wishes));
  }

  /** A name in capitals, whatever the file's case. */
  public String constant(Stat at, String wish) {
    return free(at, List.of(wish));
  }

  /** As {@link #variable}, for a local of a new function or loop, which nothing else can see. */
  public String inner(Stat at, String... wishes) {
    Set<String> taken = new HashSet<>(tree.visible(at).keySet());
    return firstNotIn(taken, cased(false, wishes));
  }

  /** A name for a result of {@code pcall}: the one that the file uses for it, if that is free. */
  public String pcallResult(Stat at, int position, String... wishes) {
    List<String> habits = new ArrayList<>();
    for (Expr.Call call : Nodes.all(tree.outline().main(), Expr.Call.class)) {
      Variable result = Nodes.callee(call).equals("pcall") ? tree.result(call, position) : null;
      String name = result == null ? "" : result.name();
      if (name.matches(position == 0 ? "(?i)ok|succ.*" : "(?i)err|err.*m.*")) {
        habits.add(name);
      }
    }
    List<String> names = cased(false, wishes);
    names.add(0, Style.commonest(habits, names.get(0)));
    return free(at, names);
  }

  private String free(Stat at, List<String> wishes) {
    Block scope = tree.block(at);
    Set<String> taken = new HashSet<>(tree.visible(at).keySet());
    for (Stat statement : tree.run(at, Nodes.last(scope.statements()))) {
      for (Node node : Nodes.within(statement)) {
        Nodes.declaredBy(node).forEach(local -> taken.add(local.name()));
        Nodes.boundBy(node).forEach(local -> taken.add(local.name()));
      }
    }
    for (Given other : given) {
      if (other.scope.start() <= scope.end() && scope.start() <= other.scope.end()) {
        taken.add(other.name);
      }
    }
    String name = firstNotIn(taken, wishes);
    given.add(new Given(name, scope));
    return name;
  }

  private String firstNotIn(Set<String> taken, List<String> wishes) {
    Predicate<String> isFree = name -> !taken.contains(name) && tree.outline().global(name) == null;
    Stream<String> numbered = Stream.iterate(2, n -> n + 1).map(n -> Nodes.last(wishes) + n);
    return wishes.stream()
        .filter(isFree)
        .findFirst()
        .orElseGet(() -> numbered.filter(isFree).findFirst().orElseThrow());
  }

  private List<String> cased(boolean isFunction, String... wishes) {
    Case habit = habit(isFunction);
    List<String> names = new ArrayList<>();
    for (String wish : wishes) {
      names.add(
          switch (habit) {
            case CAMEL -> wish;
            case PASCAL -> capitalised(wish);
            case SNAKE -> wish.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
          });
    }
    return names;
  }

  public static String capitalised(String word) {
    return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
  }

  /** Services and modules are capitalised in every style, so top-level variables do not vote. */
  private Case habit(boolean isFunction) {
    List<String> names = new ArrayList<>();
    for (Node node : Nodes.within(tree.outline().main())) {
      if (isFunction) {
        if (node instanceof Stat.LocalFunction function) {
          names.add(function.local().name());
        }
      } else {
        Nodes.boundBy(node).forEach(local -> names.add(local.name()));
        if (node instanceof Stat.Declare declare && !tree.outline().isTopLevel(node)) {
          declare.locals().forEach(local -> names.add(local.name()));
        }
      }
    }
    if (isFunction && names.isEmpty()) {
      return habit(false);
    }
    if (count(names, "[A-Z].*[a-z].*") > count(names, "(?!self$)[a-z].+")) {
      return Case.PASCAL;
    }
    return count(names, "[a-z]+_[a-z_]+") > count(names, "[a-z]+[A-Z].*") ? Case.SNAKE : Case.CAMEL;
  }

  private static long count(List<String> names, String pattern) {
    return names.stream().filter(Pattern.compile(pattern).asMatchPredicate()).count();
  }
}
