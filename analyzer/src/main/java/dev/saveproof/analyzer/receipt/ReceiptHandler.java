package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One receipt handler, and what becomes of the purchases that it grants. */
public final class ReceiptHandler {
  /** Why a purchase can be granted and not stored. */
  public enum Cause {
    /** No write follows the change. */
    NO_WRITE,
    /** The answer does not depend on the write. */
    WRITE_FAILS,
    /** The id stays in memory after a failed write, and the next delivery trusts it. */
    REMEMBERED_ID,
    /** The save has not loaded, so nothing is given. */
    NOT_LOADED
  }

  /**
   * A way to answer that a purchase is granted while no store has it.
   *
   * @param step the write that fails, or the test that finds no save
   */
  public record Unsaved(Cause cause, Site grant, @Nullable Site step, Site answer) {}

  /** What is wrong with the guard against a second delivery. */
  public enum Flaw {
    ID_NOT_SAVED,
    ID_NOT_CHECKED,
    ID_SAVED_APART
  }

  /**
   * A grant that a second delivery makes again.
   *
   * @param id where the purchase's id is stored, if it is
   */
  public record Repeatable(Flaw flaw, Site grant, @Nullable Site id) {}

  private final Analysis analysis;
  private final Entry entry;
  private final SmoothDelivery smooth;
  private final List<Change> grants = new ArrayList<>();
  private final List<Change> ids = new ArrayList<>();

  ReceiptHandler(Analysis analysis, Entry entry) {
    this.analysis = analysis;
    this.entry = entry;
    smooth = new SmoothDelivery(analysis, entry);
    for (Change change : smooth.changes) {
      if (change.recordsId) {
        ids.add(change);
      }
      if (change.isGrant() && !isMirror(change)) {
        grants.add(change);
      }
    }
  }

  /** Once a grant is stored, a change only brings memory up to date. */
  private boolean isMirror(Change change) {
    for (Change grant : grants) {
      for (Commit commit : change.follows) {
        if (!commit.isWait && grant.commits.contains(commit)) {
          return true;
        }
      }
    }
    return false;
  }

  public Entry entry() {
    return entry;
  }

  /** Where it changes saved state. None, if it sells only what is never saved. */
  public List<Site> grants() {
    return grants.stream().map(grant -> grant.site).distinct().toList();
  }

  /** The writes that follow its grants, and the places where it waits for one. */
  public List<Site> writes() {
    Set<Site> writes = new LinkedHashSet<>();
    for (Change grant : grants) {
      grant.commits.forEach(commit -> writes.add(commit.site));
    }
    if (smooth.confirmation != null) {
      writes.add(smooth.confirmation);
    }
    return List.copyOf(writes);
  }

  /** Where it puts the purchase's id into saved state. */
  public List<Site> ids() {
    return ids.stream().map(id -> id.site).distinct().toList();
  }

  public @Nullable Unsaved unsaved() {
    if (grants.isEmpty() || smooth.confirmation != null) {
      return null;
    }
    Change blamed = grants.get(0);
    for (Change grant : grants) {
      blamed = grant.commits.isEmpty() && !blamed.commits.isEmpty() ? grant : blamed;
    }
    Site write = null;
    for (Commit commit : blamed.commits) {
      write = write == null && !commit.isWait ? commit.site : write;
    }
    TroubledDelivery troubled = new TroubledDelivery(analysis, entry, grants, ids);
    Site answer = troubled.deliver();
    if (answer != null) {
      return new Unsaved(
          write == null ? Cause.NO_WRITE : Cause.WRITE_FAILS, blamed.site, write, answer);
    }
    if (blamed.home == Change.Home.MEMORY) {
      EarlyDelivery early = new EarlyDelivery(analysis, entry);
      answer = early.deliver();
      if (answer != null && !early.hasOtherWay) {
        return new Unsaved(Cause.NOT_LOADED, blamed.site, early.test, answer);
      }
    }
    answer = troubled.deliverAgain();
    return answer == null ? null : new Unsaved(Cause.REMEMBERED_ID, ids.get(0).site, write, answer);
  }

  public @Nullable Repeatable repeatable() {
    boolean isFirst = true;
    for (Change grant : grants) {
      if (!grant.accumulates || smooth.mayStoreId) {
        continue;
      }
      if (ids.isEmpty()) {
        return new Repeatable(Flaw.ID_NOT_SAVED, grant.site, null);
      }
      if (!isStoredWithId(grant)) {
        return new Repeatable(Flaw.ID_SAVED_APART, grant.site, ids.get(0).site);
      }
      if (!isGuarded(grant) || (isFirst && RepeatDelivery.repeats(analysis, entry, grant))) {
        return new Repeatable(Flaw.ID_NOT_CHECKED, grant.site, ids.get(0).site);
      }
      isFirst = false;
    }
    return null;
  }

  private boolean isStoredWithId(Change grant) {
    boolean isWritten = false;
    for (Commit commit : grant.commits) {
      isWritten |= !commit.isWait;
    }
    for (Change id : ids) {
      if (!isWritten && id.home == grant.home) {
        return true;
      }
      for (Commit commit : grant.commits) {
        if (!commit.isWait && id.commits.contains(commit)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Whether the id is sought in saved state before a grant, and not only in a table of the
   * server's.
   */
  private boolean isGuarded(Change grant) {
    for (Value ledger : grant.lookups) {
      if (ledger.hasMark(Marks.LOADED | Delivery.STORED) || !ledger.has(Obj.class)) {
        return true;
      }
      for (Change id : ids) {
        if (!Collections.disjoint(objectsOf(ledger), objectsOf(id.base))) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<Atom> objectsOf(Value value) {
    return value.atoms().stream().filter(Obj.class::isInstance).toList();
  }
}
