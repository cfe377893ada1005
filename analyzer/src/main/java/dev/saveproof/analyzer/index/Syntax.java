package dev.saveproof.analyzer.index;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about the shape of a node. */
public final class Syntax {
  private Syntax() {}

  public static boolean hasManyValues(Expr expr) {
    return isCall(expr) || expr instanceof Expr.Varargs;
  }

  public static boolean isCall(@Nullable Node node) {
    return node instanceof Expr.Call || node instanceof Expr.MethodCall;
  }

  /** Whether a node calls the global function of one of these names. */
  public static boolean isCallOf(@Nullable Node node, String... names) {
    return node instanceof Expr.Call call
        && call.callee() instanceof Expr.Global global
        && List.of(names).contains(global.name());
  }

  public static boolean isLoop(@Nullable Node node) {
    return node instanceof Stat.While
        || node instanceof Stat.Repeat
        || node instanceof Stat.NumericFor
        || node instanceof Stat.GenericFor;
  }

  /** Whether an expression is written out in full, and is no string. */
  public static boolean isScalar(Expr expr) {
    return expr instanceof Expr.Num || expr instanceof Expr.Bool || expr instanceof Expr.Nil;
  }

  /** The written arguments of a call, without a method's receiver. */
  public static List<Expr> arguments(Expr call) {
    return call instanceof Expr.MethodCall method
        ? method.arguments()
        : ((Expr.Call) call).arguments();
  }

  /** The {@code object} of {@code object.name}, {@code object[key]} or {@code object:name()}. */
  public static @Nullable Expr objectOf(Node member) {
    if (member instanceof Expr.Field field) {
      return field.object();
    }
    if (member instanceof Expr.Index index) {
      return index.object();
    }
    return member instanceof Expr.MethodCall call ? call.object() : null;
  }

  /** The {@code Touched} of a call such as {@code part.Touched:Connect(f)}; otherwise empty. */
  public static String signalOf(Node call) {
    return call instanceof Expr.MethodCall connect && connect.object() instanceof Expr.Field signal
        ? signal.name()
        : "";
  }
}
