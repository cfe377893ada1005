package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A join that finds a record which another server has left. */
final class Contest extends StorePlan {
  /** Whether the join takes the lock. */
  enum Verdict {
    TAKES,
    REFUSED,
    UNCLEAR
  }

  private final Stored record;
  private final boolean claimsByToken;
  private final Snapshot.Holder holder;
  private final Set<Site> kicks = new HashSet<>();
  private boolean stopsEarly;
  private boolean hasPaused;
  private int requestsAtPause;
  private Verdict first = Verdict.REFUSED;
  private boolean takesLater;
  private boolean hasRewritten;

  /**
   * @param age the seconds since the record was written
   */
  Contest(
      Analysis analysis,
      PlayerSave save,
      Stored claim,
      Stored record,
      Snapshot.Holder holder,
      double age) {
    super(analysis, save);
    this.record = record;
    this.holder = holder;
    claimsByToken = claim.hasToken();
    now = record.time() + age;
  }

  /** What its first try comes to. */
  Verdict firstTry() {
    stopsEarly = true;
    Visit.join(this);
    return first;
  }

  /** Whether none of its tries can take the lock. Ask after the join. */
  boolean isRefusedForGood() {
    return first == Verdict.REFUSED && !takesLater;
  }

  /** Whether its first try can leave the record as it was. */
  boolean isCancelled() {
    return !hasRewritten;
  }

  Set<Site> kicks() {
    return kicks;
  }

  /** Whether it waited, and then made the request that had turned it away again. */
  boolean triesAgain() {
    for (Effect.Request again :
        hasPaused
            ? requests.subList(requestsAtPause, requests.size())
            : List.<Effect.Request>of()) {
      for (Effect.Request earlier : requests.subList(0, requestsAtPause)) {
        if (first != Verdict.TAKES
            && isAt(again.addresses(), record)
            && Tenure.isSame(again, earlier)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  @Nullable Stored recordAt(List<Address> addresses) {
    return isAt(addresses, record) ? record : null;
  }

  @Override
  Snapshot.Holder holder() {
    return holder;
  }

  @Override
  boolean readsBack(Effect.Request write) {
    return setsUp() && isAt(write.addresses(), record);
  }

  @Override
  void onStored(Stored write) {
    if (!setsUp() || !isAt(write.request().addresses(), record) || write.isRemoval()) {
      return;
    }
    hasRewritten |= !hasPaused && write.isChanged() && !write.value().canBeNil();
    if (!(claimsByToken ? write.hasToken() : write.isChanged())) {
      return;
    }
    if (hasPaused) {
      takesLater = true;
    } else if (first != Verdict.TAKES) {
      first = write.isInDoubt() || write.value().canBeNil() ? Verdict.UNCLEAR : Verdict.TAKES;
    }
    if (stopsEarly) {
      walker().stop();
    }
  }

  @Override
  public void onEffect(Effect effect) {
    if (effect instanceof Effect.Kick && setsUp()) {
      kicks.add(effect.site());
    } else if (effect instanceof Effect.Gap) {
      first = Verdict.UNCLEAR;
    } else if (isPause(effect) && !hasPaused && hasRead()) {
      hasPaused = true;
      requestsAtPause = requests.size();
      now = Double.NaN;
    }
  }

  private boolean hasRead() {
    for (Effect.Request request : requests) {
      if (isAt(request.addresses(), record)) {
        return true;
      }
    }
    return false;
  }
}
