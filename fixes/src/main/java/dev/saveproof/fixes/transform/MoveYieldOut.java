package dev.saveproof.fixes.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Mends {@code yield-in-transform} by doing the waiting before the request. */
public final class MoveYieldOut implements Fix {
  private static final String DEPENDS =
      "what yields is tied to the stored value, or to a function that others use";

  @Override
  public String byHand(Finding finding) {
    return "do what yields before or after `UpdateAsync`, and let the transform only compute the new value";
  }

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    List<Effect> yields = new ArrayList<>();
    for (Effect effect : analysis.effects()) {
      Context transform = effect.context().inThread(Context.Kind.TRANSFORM);
      if (transform != null
          && (effect instanceof Effect.Yield || effect instanceof Effect.Request)
          && Excerpts.head(transform.site()).equals(findings.get(0).span())) {
        yields.add(effect);
      }
    }
    return List.of(() -> hoist(yields), () -> spawn(yields));
  }

  /** The stops inside the transform, of which the last is in its own body. */
  private static List<Way.Stop> inside(Effect effect) {
    Context transform = Objects.requireNonNull(effect.context().inThread(Context.Kind.TRANSFORM));
    return Way.to(effect).stream()
        .filter(
            stop ->
                stop.context().isWithin(transform) && stop.context().depth() > transform.depth())
        .toList();
  }

  private static Patch hoist(List<Effect> yields) {
    List<Site> calls = new ArrayList<>();
    for (Effect effect : yields) {
      NoSafeEdit.unless(
          !(effect instanceof Effect.Request write && write.operation().changesStore()),
          "the transform itself writes to a data store");
      calls.add(
          inside(effect).stream()
              .filter(MoveYieldOut::canLeaveItsFunction)
              .reduce((inner, outer) -> outer)
              .orElseThrow(() -> new NoSafeEdit(DEPENDS))
              .site());
    }
    Draft draft = new Draft();
    for (Site call : new LinkedHashSet<>(calls)) {
      if (calls.stream().noneMatch(outer -> !outer.equals(call) && outer.contains(call))) {
        Tree tree = Tree.of(call);
        move(draft.in(call), call.node(), tree.statement(tree.function(call.node())));
      }
    }
    return draft.patch("do the waiting before `UpdateAsync`, outside its transform");
  }

  /** Whether a call is in a function that is made for each request, and needs nothing of it. */
  private static boolean canLeaveItsFunction(Way.Stop stop) {
    Tree tree = stop.tree();
    return !tree.outline().isTopLevel(stop.function())
        && tree.meansTheSameAt(stop.node(), tree.statement(stop.function()))
        && tree.loopAround(stop.node()) == null;
  }

  private static void move(Editor editor, Node call, Stat at) {
    Tree tree = editor.tree();
    Stat own = tree.statement(call);

    boolean isAlways =
        tree.statementsAround(call).size() == 1 && tree.jumpsOutOf(tree.before(own)).isEmpty();
    if (tree.parent(call) instanceof Stat.CallStatement) {
      NoSafeEdit.unless(
          isAlways || Purposes.isWait(call), "what yields runs only for some stored values");
      editor.before(at, editor.copy(own));
      editor.remove(own);
    } else if (own instanceof Stat.Declare declare
        && isAlways
        && tree.meansTheSameAt(declare, at)
        && declare.locals().stream().allMatch(local -> canMove(tree, local, at))) {
      editor.before(at, editor.copy(own));
      editor.remove(own);
    } else {
      NoSafeEdit.unless(tree.result(call, 1) == null, "what yields has several results");
      String name = editor.names().variable(at, nameFor(tree, call), "result");
      editor.before(at, "local " + name + " = " + editor.copy(call));
      editor.replace(call, name);
    }
  }

  /** Whether a local can be declared before a statement, and stay the same for a second run. */
  private static boolean canMove(Tree tree, Local local, Stat at) {
    return tree.outline().variable(local).writes().size() == 1
        && !tree.visible(at).containsKey(local.name())
        && tree.after(at).stream()
            .flatMap(later -> tree.variables(later).stream())
            .noneMatch(used -> used.name().equals(local.name()));
  }

  /**
   * {@code rankInGroup} for {@code GetRankInGroup}, and the child's name for {@code WaitForChild}.
   */
  private static String nameFor(Tree tree, Node call) {
    List<Expr> arguments = Syntax.arguments((Expr) call);
    String name = Nodes.callee(call).replaceFirst(".*[.:]", "");
    if (name.equals("WaitForChild") && !arguments.isEmpty()) {
      name = Objects.requireNonNullElse(tree.outline().constantText(arguments.get(0)), "");
    }
    name =
        name.replaceFirst("^(?i:get|fetch|load|read)(_|(?=[A-Z]))", "").replaceFirst("Async$", "");
    return name.matches("(?!(?i:wait|await|expect|pcall|invoke))[A-Za-z]\\w{3,}")
        ? name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1)
        : "result";
  }

  /** Starts in a thread what the transform's helper does last, and needs no answer from. */
  private static Patch spawn(List<Effect> yields) {

    Set<Site> calls = new LinkedHashSet<>();
    for (Effect effect : yields) {
      List<Way.Stop> stops = new ArrayList<>(inside(effect));
      NoSafeEdit.unless(effect instanceof Effect.Yield, DEPENDS);
      Collections.reverse(stops);
      calls.add(
          stops.stream()
              .skip(1)
              .filter(stop -> !Nodes.same(stop.node(), effect.site().node()) && isLastAct(stop))
              .findFirst()
              .orElseThrow(() -> new NoSafeEdit(DEPENDS))
              .site());
    }
    Draft draft = new Draft();
    for (Site call : calls) {
      Editor editor = draft.in(call);
      editor.wrap(
          List.of(editor.tree().statement(call.node())),
          Code.of("task.spawn(function()\n  ...\nend)"));
    }
    return draft.patch("start what yields in a thread of its own, so that the transform goes on");
  }

  private static boolean isLastAct(Way.Stop stop) {
    return stop.tree().parent(stop.node()) instanceof Stat.CallStatement statement
        && stop.tree().loopAround(statement) == null
        && stop.tree().rest(statement).stream()
            .allMatch(
                next ->
                    Purposes.isLog(next)
                        || (next instanceof Stat.Return exit
                            && exit.values().stream().allMatch(Syntax::isScalar)));
  }
}
