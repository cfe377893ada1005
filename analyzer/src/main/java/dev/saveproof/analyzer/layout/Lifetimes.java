package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Ingredients;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The writes whose keys or values show that the data is a spare copy, or soon of no use. */
public final class Lifetimes {
  /**
   * A write of data that is not meant to last.
   *
   * @param evidence the server's id, the deadline, or the request that removes it
   */
  public record Temporary(Effect.Request write, Sign sign, Site evidence) {}

  /** What shows that data is not meant to last. */
  public enum Sign {
    KEYED_BY_SERVER,
    EXPIRES,
    REMOVED_ON_LEAVE
  }

  private static final double SHORT_LIFE_SECONDS = 3600;

  private final Origins origins;
  private final List<Keys.Keyed> keyed;

  private Lifetimes(Analysis analysis) {
    origins = Origins.of(analysis);
    keyed = Keys.of(analysis).all();
  }

  public static Lifetimes of(Analysis analysis) {
    return analysis.facts(Lifetimes.class, Lifetimes::new);
  }

  /** The timestamps and counters in the keys under which a record is copied. */
  public List<Keys.Part> revisions() {
    List<Keys.Part> found = new ArrayList<>();
    for (Keys.Keyed use : keyed) {
      Keys.Source kind = use.has(Keys.Source.CLOCK) ? Keys.Source.CLOCK : Keys.Source.COUNTER;
      if (use.has(kind)
          && use.request().operation().replaces()
          && !isForPeriod(use)
          && isCopy(use)) {
        found.add(use.part(kind));
      }
    }
    return found;
  }

  /** A record of the day or the week is read back under the key that the clock gives. */
  private boolean isForPeriod(Keys.Keyed write) {
    for (Origin value : origins.written(write.request())) {
      if (value.kind() == Origin.Kind.LOADED && value.site().equals(write.request().site())) {
        return true;
      }
    }
    for (Keys.Keyed read : keyed) {
      if (read.request().operation() == Operation.GET
          && read.has(Keys.Source.CLOCK)
          && Keys.isSameStore(read, write)
          && read.request().canReach(write.request().addresses().get(0))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the value is a record that is also loaded or written under another key. */
  private boolean isCopy(Keys.Keyed write) {
    List<Origin> values = new ArrayList<>(origins.written(write.request()));
    for (Origin envelope : List.copyOf(values)) {
      for (Tables.Item item : origins.tables().items(envelope)) {
        values.addAll(item.value() == null ? List.of() : origins.of(item.value()));
      }
    }
    if (isLoaded(values) || isLastingRecord(origins.written(write.request()))) {
      return true;
    }
    for (Keys.Keyed other : keyed) {
      boolean isStable = !other.has(Keys.Source.CLOCK) && !other.has(Keys.Source.COUNTER);
      if (!other.request().site().equals(write.request().site())
          && (notesNewest(other, write)
              || (isStable && sharesSource(values, origins.written(other.request()))))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isLoaded(List<Origin> values) {
    for (Origin value : values) {
      if (value.kind() == Origin.Kind.LOADED && value.base() == null) {
        return true;
      }
    }
    return false;
  }

  /** A table with named fields that the script keeps, unlike a batch of lines for a log. */
  private static boolean isLastingRecord(List<Origin> values) {
    return values.size() == 1
        && values.get(0).written() instanceof Expr.Table table
        && values.get(0).term().outline().isTopLevel(table)
        && values.get(0).trail() != null
        && !table.items().isEmpty()
        && table.items().get(0).key() != null;
  }

  private static boolean sharesSource(List<Origin> first, List<Origin> second) {
    for (Origin one : first) {
      for (Origin other : second) {
        if (one.site().equals(other.site()) && (one.isTable() || one.name().equals("Value"))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether another write notes the time or the count, so that a load can find the newest copy. */
  private boolean notesNewest(Keys.Keyed other, Keys.Keyed write) {
    for (Origin value :
        write.has(Keys.Source.USER_ID) ? origins.written(other.request()) : List.<Origin>of()) {
      for (Keys.Source kind : List.of(Keys.Source.CLOCK, Keys.Source.COUNTER)) {
        if (write.has(kind) && write.part(kind).source().equals(value.site())) {
          return true;
        }
      }
    }
    return false;
  }

  public List<Temporary> temporaries() {
    List<Temporary> found = new ArrayList<>();
    Set<Object> stores = new HashSet<>();
    for (Keys.Keyed use : keyed) {
      Temporary temporary = use.writes() ? temporary(use) : null;
      if (temporary != null && stores.add(use.request().addresses().get(0).name())) {
        found.add(temporary);
      }
    }
    return found;
  }

  private @Nullable Temporary temporary(Keys.Keyed use) {
    Effect.Request write = use.request();
    if (use.has(Keys.Source.SERVER_ID)) {
      // With a time or a count beside it, the id only makes the key of a lasting record unique.
      boolean isUnique =
          use.has(Keys.Source.CLOCK) || use.has(Keys.Source.COUNTER) || use.has(Keys.Source.RANDOM);
      return isUnique
          ? null
          : new Temporary(write, Sign.KEYED_BY_SERVER, use.part(Keys.Source.SERVER_ID).source());
    }
    for (Keys.Keyed other :
        write.trigger() == Trigger.JOIN && write.operation() == Operation.SET
            ? keyed
            : List.<Keys.Keyed>of()) {
      Effect.Request removal = other.request();
      if (removal.operation() == Operation.REMOVE
          && removal.trigger() == Trigger.LEAVE
          && removal.addresses().get(0).isSameAs(write.addresses().get(0))
          && Guard.areRoutine(origins, Guard.below(removal.context().chain().get(0), removal))) {
        return new Temporary(write, Sign.REMOVED_ON_LEAVE, removal.site());
      }
    }
    Site server = serverListedBy(write);
    if (server != null) {
      return new Temporary(write, Sign.KEYED_BY_SERVER, server);
    }
    Site deadline = write.operation() == Operation.SET ? deadlineIn(write) : null;
    return deadline == null ? null : new Temporary(write, Sign.EXPIRES, deadline);
  }

  /** The id under which a server puts itself in a table that all of them share. */
  private @Nullable Site serverListedBy(Effect.Request write) {
    for (Origin table :
        Patterns.isConstant(write.addresses().get(0).key())
            ? origins.written(write)
            : List.<Origin>of()) {
      for (Tables.Item item : origins.tables().items(table)) {
        for (Origin key : item.key() == null ? List.<Origin>of() : origins.of(item.key())) {
          if (key.isJobId()) {
            return key.site();
          }
        }
      }
    }
    return null;
  }

  /** The time, soon from now, that a record made just for this write says it expires at. */
  private @Nullable Site deadlineIn(Effect.Request write) {
    List<Origin> values = origins.written(write);
    if (values.size() != 1
        || write.trigger() == Trigger.LEAVE
        || write.trigger() == Trigger.CLOSE) {
      return null;
    }
    Site deadline = soon(values);
    for (Tables.Item item : origins.tables().items(values.get(0))) {
      List<Origin> field = item.value() == null ? List.of() : origins.of(item.value());
      for (Origin part : field) {
        if (part.kind() == Origin.Kind.LOADED) {
          return null;
        }
      }
      if (deadline == null
          && String.valueOf(item.name()).toLowerCase(Locale.ROOT).startsWith("expir")) {
        deadline = soon(field);
      }
    }
    return deadline;
  }

  private @Nullable Site soon(List<Origin> values) {
    if (values.size() != 1 || values.get(0).operator() != BinaryOperator.ADD) {
      return null;
    }
    List<Term> operands = Ingredients.operands(origins, values.get(0));
    List<Origin> start = origins.of(operands.get(0));
    return start.size() == 1
            && start.get(0).isClock()
            && origins.number(operands.get(1)) <= SHORT_LIFE_SECONDS
        ? values.get(0).site()
        : null;
  }
}
