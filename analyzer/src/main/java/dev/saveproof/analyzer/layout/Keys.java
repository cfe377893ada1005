package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.origin.ClientChecks;
import dev.saveproof.analyzer.origin.Globals;
import dev.saveproof.analyzer.origin.Ingredients;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the keys of a game's requests, and the names of its stores, are built from. */
public final class Keys {
  /**
   * A part of a key, a scope or a name that is worth a finding.
   *
   * @param source the expression that makes the part
   * @param user the call that takes the key or the name
   * @param request absent where that call is no request
   */
  public record Part(Source kind, Site source, Site user, Effect.@Nullable Request request) {}

  /** What a part that varies comes from. */
  public enum Source {
    USER_ID,
    USER_NAME,
    SERVER_ID,
    CLOCK,
    COUNTER,
    RANDOM,
    CLIENT
  }

  /** A request, with the first part of each kind in its key, its scope and its store's name. */
  record Keyed(Effect.Request request, Map<Source, Origin> parts) {
    boolean has(Source kind) {
      return parts.containsKey(kind);
    }

    Part part(Source kind) {
      return new Part(
          kind, Objects.requireNonNull(parts.get(kind)).site(), request.site(), request);
    }

    boolean writes() {
      return request.operation().replaces() || request.operation() == Operation.INCREMENT;
    }
  }

  /** How many ways to one request for one pattern are looked at. */
  private static final int MAX_WAYS = 4;

  private final Analysis analysis;
  private final Origins origins;
  private final List<Keyed> keyed = new ArrayList<>();

  private Keys(Analysis analysis) {
    this.analysis = analysis;
    origins = Origins.of(analysis);
    for (Effect.Request request : representatives(analysis)) {
      if (takesKey(request.operation())) {
        keyed.add(new Keyed(request, partsOf(request)));
      }
    }
  }

  public static Keys of(Analysis analysis) {
    return analysis.facts(Keys.class, Keys::new);
  }

  /** The shortest few ways to each request for each of its addresses. */
  public static List<Effect.Request> representatives(Analysis analysis) {
    List<Effect.Request> chosen = new ArrayList<>();
    Map<List<Object>, Integer> ways = new HashMap<>();
    for (Effect.Request request : analysis.requests()) {
      Address address = request.addresses().get(0);
      List<Object> id =
          List.of(
              request.site(),
              request.operation(),
              request.transform(),
              address.name(),
              address.key());
      if (ways.merge(id, 1, Integer::sum) <= MAX_WAYS) {
        chosen.add(request);
      }
    }
    return chosen;
  }

  public static boolean takesKey(Operation operation) {
    return switch (operation) {
      case BATCH_GET, GET_SORTED, LIST_KEYS, LIST_STORES, NEXT_PAGE -> false;
      default -> true;
    };
  }

  List<Keyed> all() {
    return keyed;
  }

  private Map<Source, Origin> partsOf(Effect.Request request) {
    List<Origin> given = new ArrayList<>(origins.argument(Term.of(request), 1));
    for (Origin store : origins.argument(Term.of(request), 0)) {
      if (store.kind() == Origin.Kind.METHOD
          && store.term().node() instanceof Expr.MethodCall open) {
        for (Expr argument : open.arguments().subList(0, Math.min(2, open.arguments().size()))) {
          given.addAll(origins.of(store.term().at(argument)));
        }
      }
    }
    return partsOf(given);
  }

  private Map<Source, Origin> partsOf(List<Origin> given) {
    Map<Source, Origin> parts = new EnumMap<>(Source.class);
    List<Origin> ingredients = new ArrayList<>(origins.ingredients(given));
    for (Origin kept : List.copyOf(ingredients)) {
      List<Term> assigned = origins.instances().assignedTo(kept);
      ingredients.addAll(
          assigned.size() == 1 ? origins.ingredients(origins.of(assigned.get(0))) : List.of());
    }
    for (Origin ingredient : ingredients) {
      Source kind = sourceOf(ingredient);
      if (kind != null) {
        parts.putIfAbsent(kind, ingredient);
      }
    }
    return parts;
  }

  private @Nullable Source sourceOf(Origin origin) {
    if (origin.isUserId()) {
      return Source.USER_ID;
    }
    if (isUserName(origin)) {
      return Source.USER_NAME;
    }
    if (origin.isJobId()) {
      return Source.SERVER_ID;
    }
    if (origin.isClock()) {
      return Source.CLOCK;
    }
    if (origin.isRandom()) {
      return Source.RANDOM;
    }
    if (origin.kind() == Origin.Kind.CLIENT) {
      return Source.CLIENT;
    }
    return isCount(origin) || origin.is(Origin.Kind.LOADED, Operation.INCREMENT.method())
        ? Source.COUNTER
        : null;
  }

  private boolean isUserName(Origin origin) {
    if (origin.is(Origin.Kind.BUILTIN, "tostring")
        || origin.written() instanceof Expr.Interpolation) {
      for (Term operand : Ingredients.operands(origins, origin)) {
        List<Origin> values = origins.of(operand);
        if (values.size() == 1 && values.get(0).kind() == Origin.Kind.PLAYER) {
          return true;
        }
      }
    }
    Origin base = origin.base();
    return origin.is(Origin.Kind.METHOD, "GetNameFromUserIdAsync")
        || (origin.kind() == Origin.Kind.MEMBER
            && base != null
            && (origin.name().equalsIgnoreCase("Name") || origin.name().equals("DisplayName"))
            && (base.kind() == Origin.Kind.PLAYER || isCharacter(base)));
  }

  private static boolean isCharacter(Origin origin) {
    return origin.is(Origin.Kind.MEMBER, "Character")
        || origin.is(Origin.Kind.PARAMETER, "CharacterAdded")
        || isAskedForItsPlayer(origin.site());
  }

  private static boolean isAskedForItsPlayer(Site model) {
    Outline outline = model.outline();
    for (Expr use : outline.uses("GetPlayerFromCharacter")) {
      if (use instanceof Expr.MethodCall ask
          && ask.arguments().size() == 1
          && outline.owner(model.node()).contains(ask)
          && model
              .unit()
              .span(Globals.definitionOf(outline, ask.arguments().get(0)))
              .text()
              .equals(model.span().text())) {
        return true;
      }
    }
    return false;
  }

  /** One more than something that is itself counted up or read from a store. */
  private boolean isCount(Origin origin) {
    if (origin.operator() != BinaryOperator.ADD) {
      return false;
    }
    List<Term> operands = Ingredients.operands(origins, origin);
    if (origins.number(operands.get(1)) != 1) {
      return false;
    }
    for (Origin previous : origins.ingredients(operands.get(0))) {
      if (previous.kind() == Origin.Kind.LOADED || previous.site().equals(origin.site())) {
        return true;
      }
    }
    return origin.written() instanceof Stat.CompoundAssign;
  }

  /** The names of players that keys for their data are built from, each once. */
  public List<Part> playerNames() {
    Map<Site, Part> found = new LinkedHashMap<>();
    for (Keyed use : keyed) {
      if (use.has(Source.USER_NAME) && !isIndexOfNames(use) && !isLegacyRead(use)) {
        found.putIfAbsent(use.part(Source.USER_NAME).source(), use.part(Source.USER_NAME));
      }
    }
    for (LibraryKey load : LibraryKey.all(analysis)) {
      Origin name = partsOf(origins.of(load.key())).get(Source.USER_NAME);
      if (name != null) {
        found.putIfAbsent(name.site(), new Part(Source.USER_NAME, name.site(), load.call(), null));
      }
    }
    return List.copyOf(found.values());
  }

  /** A store that maps names to ids holds no player's data. */
  private boolean isIndexOfNames(Keyed use) {
    for (Keyed other : keyed) {
      List<Origin> value = isSameStore(use, other) ? origins.written(other.request()) : List.of();
      if (value.size() == 1 && value.get(0).isUserId() && other.has(Source.USER_NAME)) {
        return true;
      }
    }
    return false;
  }

  /** A game that has moved to ids may still read and remove what it once saved by name. */
  private boolean isLegacyRead(Keyed use) {
    boolean writesById = false;
    for (Keyed other : keyed) {
      if (other.writes() && other.has(Source.USER_NAME) && isSameStore(use, other)) {
        return false;
      }
      writesById |= other.writes() && other.has(Source.USER_ID);
    }
    return writesById;
  }

  static boolean isSameStore(Keyed first, Keyed second) {
    Address address = first.request().addresses().get(0);
    return second.request().canReach(address.withKey(Patterns.UNKNOWN));
  }

  /** The parts that make a store's name take ever more values, one for each pattern. */
  public List<Part> unboundedNames() {
    List<Part> found = new ArrayList<>();
    Set<Site> seen = new HashSet<>();
    Set<String> names = new HashSet<>();
    for (Effect.Request request : analysis.requests()) {
      for (Address address : request.addresses()) {
        Site opening = address.opening();
        if (opening != null
            && !Patterns.isConstant(address.name())
            && seen.add(opening)
            && !names.contains(address.name())) {
          Part part = unboundedPart(opening, address.isOrdered());
          if (part != null) {
            found.add(part);
            names.add(address.name());
          }
        }
      }
    }
    return found;
  }

  private @Nullable Part unboundedPart(Site opening, boolean isOrdered) {
    for (var part : partsOf(origins.argument(Term.of(opening), 1)).entrySet()) {
      Source kind = part.getKey();
      // A leaderboard for each week needs an ordered store of its own, and a shard is one of a few.
      boolean isFew =
          kind == Source.COUNTER
              || (kind == Source.CLOCK && isOrdered)
              || (kind == Source.RANDOM && part.getValue().kind() == Origin.Kind.BUILTIN)
              || (kind == Source.CLIENT
                  && ClientChecks.passedBy(origins, part.getValue()).isHarmless());
      if (!isFew) {
        return new Part(kind, part.getValue().site(), opening, null);
      }
    }
    return null;
  }

  /** Whether every server that makes a request makes it for the very same key. */
  public boolean isShared(Effect.Request request) {
    for (Address address : request.addresses()) {
      if (!Patterns.isConstant(address.key() + address.scope()) || address.namesPlayer()) {
        return false;
      }
    }
    return takesKey(request.operation()) && partsOf(request).isEmpty();
  }
}
