package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the keys that servers share, and update with a read and a separate write. */
public final class SplitUpdates {
  /** Only the shortest ways to each write, and to the reads before it, are walked. */
  private static final int MAX_WAYS = 4;

  private final List<SplitUpdate> all = new ArrayList<>();

  private SplitUpdates(Analysis analysis) {
    List<Effect.Request> requests = analysis.requests();
    Set<List<Object>> tried = new HashSet<>();
    Map<List<Object>, Integer> ways = new HashMap<>();
    Set<Site> found = new HashSet<>();
    for (Effect.Request write : requests) {
      if (write.operation() == Operation.SET
          && !found.contains(write.site())
          && isShared(analysis, write)
          && ways.merge(List.of(write.site(), write.addresses().get(0).key()), 1, Integer::sum)
              <= MAX_WAYS) {
        for (Effect.Request read : readsBefore(analysis, write, requests)) {
          Address address = Objects.requireNonNull(Transforms.sharedKey(write, read));
          if (tried.add(List.of(read.site(), write.site(), address.name() + address.key()))
              && !isSave(analysis, write)
              && ReadThenWrite.dependsOnRead(analysis.world(), address, read, write)) {
            all.add(new SplitUpdate(address, read, write));
            found.add(write.site());
            break;
          }
        }
      }
    }
  }

  public static SplitUpdates of(Analysis analysis) {
    return analysis.facts(SplitUpdates.class, SplitUpdates::new);
  }

  public List<SplitUpdate> all() {
    return all;
  }

  /** A player is on one server, and a key from a caller that is not in sight may be a player's. */
  private static boolean isShared(Analysis analysis, Effect.Request write) {
    if (write.addresses().get(0).namesPlayer() && isForSomeoneElse(analysis, write)) {
      return true;
    }
    for (Address address : write.addresses()) {
      boolean isUnknown = address.key().equals(Patterns.UNKNOWN);
      if (address.namesPlayer()
          || isNamedByCaller(address)
          || (isUnknown && Marks.has(write.keyMarks(), Marks.UNSUPPLIED))) {

        return false;
      }
    }
    return !Marks.has(write.keyMarks(), Marks.USER | Marks.SERVER);
  }

  /**
   * Whether the key is that of a second player, as a gift's is. Anyone can send one at any time.
   */
  private static boolean isForSomeoneElse(Analysis analysis, Effect.Request request) {
    if (request.trigger() != Trigger.REMOTE && request.trigger() != Trigger.EVENT) {
      return false;
    }
    Origins origins = Origins.of(analysis);
    for (Origin part : origins.ingredients(origins.argument(Term.of(request), 1))) {
      Origin owner = part.isUserId() ? part.base() : null;
      if ((part.kind() == Origin.Kind.CLIENT
              && !request.addresses().get(0).key().contains(Patterns.UNKNOWN))
          || (owner != null
              && owner.kind() == Origin.Kind.PARAMETER
              && owner.term().position() > 0
              && !owner.name().isEmpty())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isNamedByCaller(Address address) {
    Site opening = address.opening();
    return (address.name().equals(Patterns.UNKNOWN) || address.scope().equals(Patterns.UNKNOWN))
        && (opening == null || !opening.outline().isTopLevel(opening.node()));
  }

  private static boolean isSave(Analysis analysis, Effect.Request write) {
    for (PlayerSave save : analysis.playerSaves()) {
      for (Address address : write.addresses()) {
        if (!Patterns.isConstant(address.key()) && address.canMatch(save.address())) {
          return true;
        }
      }
    }
    return false;
  }

  /** The reads of the same key, those that the write's own entry makes first. */
  private static List<Effect.Request> readsBefore(
      Analysis analysis, Effect.Request write, List<Effect.Request> requests) {
    List<Effect.Request> own = new ArrayList<>();
    List<Effect.Request> others = new ArrayList<>();
    for (Effect.Request read : requests) {
      Address address =
          read.operation() == Operation.GET && isShared(analysis, read)
              ? Transforms.sharedKey(write, read)
              : null;
      if (address != null && read.context().entry() == write.context().entry()) {
        own.add(read);
      } else if (address != null && !address.key().equals(Patterns.UNKNOWN)) {
        others.add(read);
      }
    }
    own.addAll(others);
    return own.subList(0, Math.min(own.size(), MAX_WAYS));
  }
}
