package dev.saveproof.core.audit;

import dev.saveproof.core.audit.Evidence.Weight;
import dev.saveproof.core.audit.ItemReport.Status;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.verify.VerifyResult;
import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that an audit has to say.
 *
 * @param others the findings and losses that belong to no item
 * @param keys ordered by store
 * @param traffic one for each place that makes requests
 */
public record AuditResult(
    VerifyResult simulation,
    List<ItemReport> checklist,
    List<Evidence> others,
    List<StoredKey> keys,
    List<PlaceTraffic> traffic) {

  /** What has to be done by hand, because no script shows whether it has been. */
  public static final List<String> BEYOND_CODE =
      List.of(
          "Test in a separate experience. Studio with API access reads and writes the same data"
              + " stores as the live game.",
          "Set alerts on Roblox's data store dashboard in the Creator Hub, so that failing or"
              + " throttled requests reach you before your players' complaints do.");

  public long count(Status status) {
    return checklist.stream().filter(item -> item.status() == status).count();
  }

  public long countOthers(Weight weight) {
    return others.stream().filter(piece -> piece.weight() == weight).count();
  }

  public ExitStatus status() {
    if (count(Status.FAILED) + countOthers(Weight.AGAINST) > 0) {
      return ExitStatus.FOUND;
    }
    boolean isOpen = count(Status.UNKNOWN) + countOthers(Weight.DOUBT) > 0;
    return isOpen ? ExitStatus.UNDECIDED : ExitStatus.PASSED;
  }

  /** The distinct templates that Roblox can use to delete a player's data. */
  public List<Erasure.Template> templates() {
    return keys.stream()
        .flatMap(key -> Stream.ofNullable(Erasure.of(key)))
        .flatMap(erasure -> Stream.ofNullable(erasure.template()))
        .distinct()
        .toList();
  }
}
