package dev.saveproof.runtime.scenario;

import static java.util.Objects.requireNonNull;

import dev.saveproof.game.Game;
import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.service.ReceiptHandlers;
import dev.saveproof.runtime.engine.service.Receipts;
import dev.saveproof.runtime.engine.store.Json;
import dev.saveproof.runtime.explain.Blockers;
import dev.saveproof.runtime.explain.Positions;
import dev.saveproof.runtime.explain.Sources;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.save.Snapshot;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Guide;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.stage.Witness;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.VerifyOptions;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the game's products by offering its receipt handler the numbers in its scripts. */
public final class Products {
  private static final int MAX_OFFERED = 150;
  private static final int MAX_BOUGHT = 8;
  private static final int MAX_KEPT = 2;
  private static final double PROMPT_SECONDS = 20;
  private static final int NEARBY_BYTES = 600;
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.#/])\\d[\\d_]{0,16}(?![\\w.])");
  private static final Pattern HANDLER = Pattern.compile("ProcessReceipt|BindReceiptHandler");

  private static final Set<String> RECORDS =
      Words.vocabulary(
          "receipt history log meta metadata version revision timestamp last at robux spent");

  private final Findings findings;
  private final List<Product> found = new ArrayList<>();

  /** What to report if none is found. Null until they have been sought. */
  private @Nullable Plan otherwise;

  /** Seeks them when they are first needed, and once for all threads. */
  public Products(Findings findings) {
    this.findings = findings;
  }

  /** The trials for each product that changes a save. */
  synchronized Plan plan(Function<Product, List<Trial>> trialsFor) {
    List<Trial> trials =
        all().stream().flatMap(product -> trialsFor.apply(product).stream()).toList();
    return trials.isEmpty() ? requireNonNull(otherwise) : new Plan.Trials(trials);
  }

  synchronized List<Product> all() {
    if (otherwise == null) {
      otherwise = seek();
    }
    return List.copyOf(found);
  }

  private Plan seek() {
    Stage stage = new Stage(findings.knowledge());
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    List<Object> handlers = ReceiptHandlers.all(server);
    if (handlers.isEmpty()) {
      return withoutHandler(findings);
    }
    Snapshot unbought = savesAfter(findings.knowledge(), null);
    granted(stage, server).entrySet().stream()
        .map(entry -> product(findings, entry.getKey(), entry.getValue(), unbought))
        .filter(Objects::nonNull)
        .limit(MAX_KEPT)
        .forEach(found::add);
    return new Plan.Blocked(
        new Blocker(
            Blocker.Kind.FAULT_NOT_REACHED,
            "No product was found whose purchase changes a save.",
            "List the product ids under `products` in " + VerifyOptions.PROGRESS_FILE + ".",
            handlers.get(0) instanceof Closure handler
                ? Positions.of(List.of(handler.location()))
                : null));
  }

  private static Plan withoutHandler(Findings findings) {
    for (Journal.Entry trouble : findings.evidence().troubles()) {
      for (Location line : trouble.stack()) {
        SourceFile file = line.program().file();
        if (file != null
            && trouble.topic() != Journal.Topic.PLAYER
            && HANDLER.matcher(Sources.text(file)).find()) {
          return new Plan.Blocked(Blockers.of(trouble));
        }
      }
    }
    return new Plan.Absent("The game sets no receipt handler.");
  }

  /** The ids that the handler grants, each with whether it is slow to answer. */
  private static Map<Double, Boolean> granted(Stage stage, Server server) {

    Map<Double, Boolean> granted = new LinkedHashMap<>();
    int slowAnswers = 0;
    for (double id : offered(stage, server)) {
      Receipts.Receipt receipt = stage.world().receipts().purchase(server, User.FIRST, id, 0);
      BooleanSupplier isAnswered = () -> receipt.answers() > 0;
      boolean isSlow = !stage.world().runUntil(isAnswered, PROMPT_SECONDS);
      if (isSlow && slowAnswers++ < MAX_BOUGHT) {
        stage.world().runUntil(isAnswered, CalmVisit.UNTIL_AUTOSAVE);
      }
      if (receipt.grants() > 0) {
        granted.put(id, isSlow);
      }
      receipt.withdraw();
      if (granted.size() == MAX_BOUGHT) {
        break;
      }
    }
    return granted;
  }

  /** The ids that may be products. */
  public static List<Double> offered(Stage stage, Server server) {
    Guide.Loaded guide = stage.guideOn(server);
    return guide == null || guide.products().isEmpty()
        ? numbersIn(stage.world().place().game())
        : guide.products();
  }

  /** The likeliest first: long numbers, and those that follow the word "product". */
  private static List<Double> numbersIn(Game game) {
    Map<Double, Integer> ranks = new LinkedHashMap<>();
    for (SourceFile file : Sources.ownServerFiles(game)) {
      String text = Sources.text(file);
      String lower = text.toLowerCase(Locale.ROOT);
      boolean hasHandler = HANDLER.matcher(text).find();
      NUMBER
          .matcher(text)
          .results()
          .forEach(
              match -> {
                double id = Double.parseDouble(match.group().replace("_", ""));
                boolean isNear =
                    lower
                        .substring(Math.max(0, match.start() - NEARBY_BYTES), match.start())
                        .contains("product");
                int rank = (id >= 100_000 ? 4 : 0) + (isNear ? 2 : 0) + (hasHandler ? 1 : 0);
                if (rank > 0) {
                  ranks.merge(id, rank, Math::max);
                }
              });
    }
    return ranks.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MAX_OFFERED)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Snapshot savesAfter(Knowledge knowledge, @Nullable Double purchase) {
    Stage stage = new Stage(knowledge);
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    if (purchase != null) {
      stage.world().receipts().purchase(server, User.FIRST, purchase, 0);
    }
    stage.await(knowledge.needsAutosave() ? CalmVisit.UNTIL_AUTOSAVE : PROMPT_SECONDS);
    stage.finish();
    return Snapshot.of(stage.world().backend());
  }

  /** The goods are whatever the purchase raised most, leaving out the records of the receipt. */
  private static @Nullable Product product(
      Findings findings, double id, boolean isSlow, Snapshot unbought) {
    Snapshot bought = savesAfter(findings.knowledge(), id);
    List<Field> counters =
        findings.knowledge().witnesses().stream()
            .filter(witness -> witness.isCounter() && witness.drift() == 0)
            .map(Witness::field)
            .filter(field -> !Words.hasAny(field.text(), RECORDS))
            .filter(field -> !Objects.equals(bought.valueOf(field), unbought.valueOf(field)))
            .toList();
    Product best = null;
    // A game may keep what is bought in a record of its own, which no visit loads.
    List<SaveKey> witnessed = findings.knowledge().keys();
    for (SaveKey key : bought.keys()) {
      boolean isCopy =
          !witnessed.contains(key) && (key.address().isOrdered() || unbought.valueOf(key) != null);
      if (isCopy
          || key.keyText().contains(Receipts.ID_PREFIX)
          || Words.hasAny(key.storeText(), RECORDS)) {
        continue;
      }
      for (Map.Entry<Field, Object> leaf : Leaves.of(key, bought.valueOf(key)).entrySet()) {
        Field goods = leaf.getKey();
        boolean isCountable =
            leaf.getValue() instanceof Double || leaf.getValue() instanceof Boolean;
        while (!goods.path().isEmpty()
            && unbought.valueOf(goods) == null
            && (!isCountable || goods.path().stream().anyMatch(Integer.class::isInstance))) {
          goods = goods.container();
        }
        double amount =
            Product.measure(bought.valueOf(goods)) - Product.measure(unbought.valueOf(goods));
        boolean isRecord =
            (goods.text() + Json.write(bought.valueOf(goods))).contains(Receipts.ID_PREFIX)
                || amount >= 1e9
                || Words.hasAny(goods.text(), RECORDS);
        if (amount > 0 && !isRecord && (best == null || amount > best.amount())) {
          best = new Product(id, goods, amount, isSlow, counters);
        }
      }
    }
    return best;
  }
}
