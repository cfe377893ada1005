package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Scope;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests that fail every time, for the way they are written. */
public final class Misuses {
  /** What is wrong. */
  public enum Kind {
    NO_STORE,
    NO_KEY,
    NO_VALUE,
    NO_TRANSFORM,
    NO_VERSION,
    NO_DIRECTION,
    EMPTY_KEY,
    LONG_KEY,
    LONG_NAME,
    LONG_SCOPE,
    PAGE_SIZE,
    NEEDS_ORDERED_STORE,
    NEEDS_STANDARD_STORE
  }

  public record Misuse(Effect.Request request, Kind kind, Address address) {}

  /** In bytes, for a store's name, a scope and a key alike. */
  public static final int MAX_LENGTH = 50;

  private static final int MAX_PAGE_SIZE = 100;

  private final Origins origins;

  private Misuses(Origins origins) {
    this.origins = origins;
  }

  public static List<Misuse> of(Analysis analysis) {
    Misuses misuses = new Misuses(Origins.of(analysis));
    List<Misuse> found = new ArrayList<>();
    for (Effect.Request request : Keys.representatives(analysis)) {
      Kind kind = misuses.inArguments(request);
      kind = kind == null ? misuses.inAddresses(request) : kind;
      if (kind != null) {
        found.add(new Misuse(request, kind, request.addresses().get(0)));
      }
    }
    return found;
  }

  private @Nullable Kind inArguments(Effect.Request request) {
    Operation operation = request.operation();
    Term call = Term.of(request);
    if (!namesOperation(call, operation)) {
      return null;
    }
    if (call.node() instanceof Expr.Call && isNoStore(origins.argument(call, 0))) {
      return Kind.NO_STORE;
    }
    if (isMissing(call, 1) && (Keys.takesKey(operation) || operation == Operation.GET_SORTED)) {
      return operation == Operation.GET_SORTED ? Kind.NO_DIRECTION : Kind.NO_KEY;
    }
    return switch (operation) {
      case SET -> isMissing(call, 2) ? Kind.NO_VALUE : null;
      case UPDATE -> isNoFunction(origins.argument(call, 2)) ? Kind.NO_TRANSFORM : null;
      case GET_VERSION, GET_VERSION_AT_TIME, REMOVE_VERSION ->
          isMissing(call, 2) ? Kind.NO_VERSION : null;
      case GET_SORTED -> {
        double size = origins.number(origins.argument(call, 2));
        yield size < 1 || size > MAX_PAGE_SIZE ? Kind.PAGE_SIZE : null;
      }
      default -> null;
    };
  }

  /** A helper that picks the method by a name it is given passes what that method needs. */
  private boolean namesOperation(Term call, Operation operation) {
    if (call.node() instanceof Expr.MethodCall) {
      return true;
    }
    List<Origin> callees = origins.callee(call);
    return callees.size() == 1 && callees.get(0).name().equals(operation.method());
  }

  private boolean isMissing(Term call, int index) {
    List<Origin> given = origins.argument(call, index);
    Origin only = given.size() == 1 ? given.get(0) : null;
    if (only == null || only.trail() == null) {
      return only != null
          && (only.kind() == Origin.Kind.ABSENT || only.written() instanceof Expr.Nil);
    }
    // A parameter that a caller leaves out may be tested on the way.
    return only.kind() == Origin.Kind.ABSENT && isUntested(only);
  }

  private static boolean isUntested(Origin origin) {
    for (Variable variable : origin.variables()) {
      if (variable.reads().size() > 1) {
        return false;
      }
    }
    return origin.variables().size() == origin.reads().size();
  }

  private static boolean isNoStore(List<Origin> receivers) {
    for (Origin receiver : receivers) {
      boolean isPlain =
          switch (receiver.kind()) {
            case WRITTEN, BUILTIN, ABSENT, PLAYER -> true;
            default ->
                receiver.isUserId()
                    || receiver.name().equals("Name")
                    || receiver.name().equals("format");
          };
      if (!isPlain || receiver.written() instanceof Expr.Nil || receiver.isTable()) {
        return false;
      }
    }
    return !receivers.isEmpty();
  }

  private static boolean isNoFunction(List<Origin> given) {
    for (Origin value : given) {
      boolean isData =
          value.kind() == Origin.Kind.ABSENT
              || value.kind() == Origin.Kind.LOADED
              || value.is(Origin.Kind.MEMBER, "Value")
              || (value.written() != null
                  && !(value.written() instanceof Expr.Function
                      || value.written() instanceof Expr.Nil));
      if (!isData || value.isPicked()) {
        return false;
      }
    }
    return !given.isEmpty();
  }

  /** What is wrong wherever the request can go. */
  private @Nullable Kind inAddresses(Effect.Request request) {
    Kind agreed = null;
    for (Address address : request.addresses()) {
      Kind kind = inAddress(request.operation(), address);
      if (kind == null) {
        return null;
      }
      agreed = kind;
    }
    boolean dependsOnStore =
        agreed == Kind.NEEDS_ORDERED_STORE
            || agreed == Kind.NEEDS_STANDARD_STORE
            || agreed == Kind.EMPTY_KEY;
    // A helper for all kinds of store or key may well ask which it has.
    return dependsOnStore && isChosen(request) ? null : agreed;
  }

  private boolean isChosen(Effect.Request request) {
    for (Origin store : origins.argument(Term.of(request), 0)) {
      if (!store.term().scope().equals(Scope.ANY) || store.reads().size() > 2) {
        return !Guard.areRoutine(origins, Guard.below(request.context().chain().get(0), request));
      }
    }
    return request.addresses().get(0).key().isEmpty() && !Guard.of(Term.of(request)).isEmpty();
  }

  private static @Nullable Kind inAddress(Operation operation, Address address) {
    if (operation == Operation.NEXT_PAGE || operation == Operation.LIST_STORES) {
      return null;
    }
    if (isTooLong(address.name())) {
      return Kind.LONG_NAME;
    }
    if (isTooLong(address.scope())) {
      return Kind.LONG_SCOPE;
    }
    if (Keys.takesKey(operation) && (address.key().isEmpty() || isTooLong(address.key()))) {
      return address.key().isEmpty() ? Kind.EMPTY_KEY : Kind.LONG_KEY;
    }
    if (address.opening() == null || !(address.opening().node() instanceof Expr.MethodCall)) {
      return null;
    }
    return switch (operation) {
      case GET_SORTED, BATCH_GET -> address.isOrdered() ? null : Kind.NEEDS_ORDERED_STORE;
      case GET_VERSION, GET_VERSION_AT_TIME, REMOVE_VERSION, LIST_KEYS, LIST_VERSIONS ->
          address.isOrdered() ? Kind.NEEDS_STANDARD_STORE : null;
      default -> null;
    };
  }

  /** A player's id or name is at least one character, as its hole is. */
  private static boolean isTooLong(String pattern) {
    return pattern.replace(Patterns.UNKNOWN, "").length() > MAX_LENGTH;
  }
}
