package dev.saveproof.analyzer.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.layout.Keys;
import dev.saveproof.analyzer.origin.Checks;
import dev.saveproof.analyzer.origin.ClientChecks;
import dev.saveproof.analyzer.origin.Ingredients;
import dev.saveproof.analyzer.origin.Instances;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arguments of remotes that reach a key or a stored value without the checks they need. */
public final class ClientValues {
  /** The first check that is lacking. */
  public enum Lack {
    TYPE,
    CONTENTS,
    LENGTH,
    ENCODING
  }

  /**
   * One way from a remote into a store.
   *
   * @param entry the first use of the client's value
   * @param place where it is put into a stored table, or else given to the request
   */
  public record Unchecked(Site entry, Site place, Site request, Lack lack, boolean isKey) {}

  private record Use(Site place, Site request, boolean isKey) {}

  private static final int MAX_STEPS = 4;

  private final Origins origins;
  private final Instances instances;
  private final Set<List<Object>> followed = new HashSet<>();
  private final Map<List<Site>, Unchecked> found = new LinkedHashMap<>();

  private ClientValues(Analysis analysis) {
    origins = Origins.of(analysis);
    Program program = origins.flow().program();
    instances = origins.instances();
    if (program.uses("OnServerEvent").isEmpty()
        && program.uses("OnServerInvoke").isEmpty()
        && program.uses("Client").isEmpty()) {
      return;
    }
    Contents contents = Contents.of(analysis);
    for (Contents.Part part : contents.parts) {
      Site place = part.item() == null ? part.write() : part.item().site().site();
      follow(List.of(part.origin()), Checks.NONE, new Use(place, part.write(), false), 0);
    }
    for (Contents.Table table : contents.tables()) {
      for (Tables.Item item : table.items()) {
        if (item.key() != null
            && item.value() != null
            && !(item.value().node() instanceof Expr.Nil)) {
          follow(
              origins.of(item.key()),
              Checks.NONE,
              new Use(item.site().site(), table.part().write(), false),
              0);
        }
      }
    }
    for (Effect.Request request : Keys.representatives(analysis)) {
      if (Keys.takesKey(request.operation())) {
        follow(
            origins.argument(Term.of(request), 1),
            Checks.NONE,
            new Use(request.site(), request.site(), true),
            0);
      }
    }
  }

  public static ClientValues of(Analysis analysis) {
    return analysis.facts(ClientValues.class, ClientValues::new);
  }

  /** One for each function that takes such values. */
  public List<Unchecked> byHandler() {
    Map<Site, Unchecked> handlers = new LinkedHashMap<>();
    for (Unchecked value : found.values()) {
      handlers.putIfAbsent(origins.flow().owner(value.entry()).site(), value);
    }
    return List.copyOf(handlers.values());
  }

  /** One that reaches the key or the value of a request, if any does. */
  public @Nullable Unchecked reaching(Effect.Request request) {
    for (Unchecked value : found.values()) {
      if (value.request().equals(request.site())) {
        return value;
      }
    }
    return null;
  }

  /** Goes back through what keeps a client's text in a value, noting the checks on the way. */
  private void follow(List<Origin> values, Checks later, Use use, int steps) {
    for (Origin value : steps > MAX_STEPS ? List.<Origin>of() : values) {
      if (value.isPicked()) {
        continue;
      }
      if (value.kind() == Origin.Kind.CLIENT) {
        add(value, later.and(ClientChecks.passedBy(origins, value)), use);
        continue;
      }
      List<Term> sources = sourcesOf(value);
      if (!sources.isEmpty()) {
        boolean isText = !value.name().equals("GetAttribute");
        Checks passed = later.and(ClientChecks.passedBy(origins, value));
        passed = isText ? passed.asText(value.name().endsWith("sub")) : passed;
        for (Term source : passed.isStorable() ? List.<Term>of() : sources) {
          if (followed.add(List.of(source, passed.bits(), use.request(), use.isKey()))) {
            follow(origins.of(source), passed, use, steps + 1);
          }
        }
      }
    }
  }

  private List<Term> sourcesOf(Origin value) {
    if (value.operator() == BinaryOperator.CONCAT
        || value.written() instanceof Expr.Interpolation) {
      return Ingredients.operands(origins, value);
    }
    if (value.kind() == Origin.Kind.MEMBER) {
      return "StringValue".equals(instances.classOf(value))
          ? instances.assignedTo(value)
          : List.of();
    }
    return switch (value.name().replace("string.", "")) {
      case "tostring", "lower", "upper", "sub" -> {
        List<Term> operands = Ingredients.operands(origins, value);
        yield operands.subList(0, Math.min(1, operands.size()));
      }
      case "GetAttribute" -> instances.assignedTo(value);
      default -> List.of();
    };
  }

  private void add(Origin value, Checks passed, Use use) {
    if (passed.isStorable()
        || (use.isKey() && passed.isString() && passed.isShort())
        || value.trail() == null) {
      return;
    }
    Lack lack = passed.isString() ? (passed.isShort() ? Lack.ENCODING : Lack.LENGTH) : Lack.TYPE;
    Site entry = value.reads().get(0).site();
    found.putIfAbsent(
        List.of(entry, use.request()),
        new Unchecked(
            entry,
            use.place(),
            use.request(),
            passed.isTable() ? Lack.CONTENTS : lack,
            use.isKey()));
  }
}
