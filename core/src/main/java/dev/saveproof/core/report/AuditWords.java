package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.traffic.Budget;
import dev.saveproof.core.audit.AuditResult;
import dev.saveproof.core.audit.Erasure;
import dev.saveproof.core.audit.Evidence;
import dev.saveproof.core.audit.ItemReport;
import dev.saveproof.core.audit.PlaceTraffic;
import dev.saveproof.core.audit.StoredKey;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the forms of an audit's report all say. */
final class AuditWords {
  static final int MAX_PLAYERS =
      PlaceTraffic.PLAYER_COUNTS.get(PlaceTraffic.PLAYER_COUNTS.size() - 1);
  static final String NO_STORE = "No request to a data store was found.";
  static final String NO_TIMER = "No timer with a constant period makes a request.";
  static final String OWN_LIMITS =
      "The game sets limits of its own, and the budgets shown are Roblox's defaults.";
  static final String SHARED_WRITES =
      "All servers together get 300 writes a minute and "
          + PlaceTraffic.SHARED_WRITES_PER_PLAYER
          + " more for each player. These timers ask for more, and will be throttled as the game grows.";
  static final String HOW_TO_ERASE =
      "Add each template under RTBF Deletion in the Creator Hub's Data Stores Manager. A user id inside a stored value is beyond any template.";

  private static final int MAX_PLACES = 3;

  private AuditWords() {}

  static String status(ItemReport.Status status) {
    return Words.of(status).replace('-', ' ');
  }

  static String place(Span span, ReportStyle style) {
    return style.show(span.file(), span.line());
  }

  static String places(List<Span> spans, ReportStyle style) {
    Map<String, List<String>> linesByFile = new LinkedHashMap<>();
    List<String> all = spans.stream().map(span -> place(span, style)).distinct().toList();
    for (String place : all.subList(0, Math.min(all.size(), MAX_PLACES))) {
      int colon = place.lastIndexOf(':');
      Lists.at(linesByFile, place.substring(0, colon)).add(place.substring(colon + 1));
    }
    List<String> files = new ArrayList<>();
    linesByFile.forEach((file, lines) -> files.add(file + ":" + String.join(", ", lines)));
    return String.join("; ", files)
        + (all.size() > MAX_PLACES ? " and " + (all.size() - MAX_PLACES) + " more" : "");
  }

  /** Outside the checklist, there is nothing for evidence to be against. */
  static String weightApart(Evidence evidence) {
    return evidence.weight() == Evidence.Weight.AGAINST ? "fault" : Words.of(evidence.weight());
  }

  /** As in "check missing-retry". */
  static String source(Evidence evidence) {
    return (Words.of(evidence.engine()) + " " + evidence.topic()).strip();
  }

  static Map<StoredKey.Store, List<StoredKey>> byStore(AuditResult result) {
    Map<StoredKey.Store, List<StoredKey>> stores = new LinkedHashMap<>();
    result.keys().forEach(key -> Lists.at(stores, key.store()).add(key));
    return stores;
  }

  static String name(StoredKey.Store store) {
    return store.kind() == StoredKey.Kind.GLOBAL ? "GetGlobalDataStore()" : store.name().display();
  }

  static String kind(StoredKey.Store store) {
    String scope = store.scope().display();
    return (store.kind() == StoredKey.Kind.ORDERED ? "ordered store" : "store")
        + (scope.equals("global") ? "" : ", scope " + scope);
  }

  static String key(StoredKey key) {
    return key.key() == null ? "(all keys)" : key.key().display();
  }

  /** In the words of the Data Stores Manager's form. */
  static String erasure(Erasure erasure) {
    Erasure.Template template = erasure.template();
    if (template == null) {
      return erasure.reason();
    }
    if (template.key() == null) {
      return "Standard Data Store: `" + template.store() + "`";
    }
    return (template.isOrdered() ? "Ordered Key" : "Standard Key")
        + (": data store `" + template.store() + "`, key pattern `" + template.key())
        + ("`, scope `" + template.scope() + "`");
  }

  static @Nullable String tooManyTemplates(AuditResult result) {
    int count = result.templates().size();
    return count <= Erasure.MAX_TEMPLATES
        ? null
        : "That makes " + count + " templates, and Roblox takes " + Erasure.MAX_TEMPLATES + ".";
  }

  static BigDecimal rate(double perMinute) {
    BigDecimal rate = BigDecimal.valueOf(Double.isFinite(perMinute) ? perMinute : 0);
    return rate.setScale(
        perMinute < 10 && perMinute != Math.rint(perMinute) ? 1 : 0, RoundingMode.HALF_UP);
  }

  /** Says for which numbers of players the timers ask too much, if for any. */
  static @Nullable String excess(PlaceTraffic traffic, Budget budget) {
    int[] over =
        IntStream.rangeClosed(1, MAX_PLAYERS)
            .filter(players -> traffic.exceeds(budget, players))
            .toArray();
    if (over.length == 0) {
      return null;
    }
    int last = over[over.length - 1];
    String range =
        last == MAX_PLAYERS
            ? over[0] + " or more"
            : last == over[0] ? "" + last : over[0] + " to " + last;
    return "over budget with " + range + (last == 1 ? " player" : " players");
  }
}
