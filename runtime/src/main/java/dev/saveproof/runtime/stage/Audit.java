package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.save.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Settles a run's accounts once its faults are over. */
public final class Audit {
  private static final double UNTIL_LOCKS_EXPIRE = 2 * 3600;
  private static final double UNTIL_ANY_LOCK_EXPIRES = 60 * 86_400;

  private Audit() {}

  /**
   * Finishes the run, and finds what is wrong. Where it could matter, a player comes back later, as
   * the game may then restore a backup, or may still be unable to load.
   */
  public static List<Discrepancy> of(Stage stage) {
    stage.finish();
    List<Discrepancy> found = stage.ledger().discrepancies();
    User user = found.isEmpty() ? User.FIRST : found.get(0).user();
    if ((found.isEmpty() && !stage.knowledge().mayLock()) || stage.world().runaway() != null) {
      return found;
    }
    boolean loads = returnsLater(stage, user);
    if (!found.isEmpty()) {
      Set<Field> restored = new HashSet<>();
      found.stream()
          .filter(each -> each.user().equals(user) && isRestored(stage, each))
          .forEach(each -> restored.add(each.field()));
      return found.stream().filter(each -> !restored.contains(each.field())).toList();
    }
    loads = loads || returnsAfter(stage, user, UNTIL_ANY_LOCK_EXPIRES);
    return loads ? stage.ledger().discrepancies() : List.of(lockedOut(stage, user));
  }

  /** A save that is there, and that the game does not load. */
  public static Discrepancy lockedOut(Stage stage, User user) {
    Field field = stage.knowledge().witnesses().get(0).field();
    return new Discrepancy(
        user,
        field,
        Discrepancy.Kind.UNREACHABLE,
        field.valueFor(user, stage.world().backend()),
        null,
        0);
  }

  /** A player makes a calm visit once the usual locks have expired. Tells whether they loaded. */
  public static boolean returnsLater(Stage stage, User user) {
    return returnsAfter(stage, user, UNTIL_LOCKS_EXPIRE);
  }

  private static boolean returnsAfter(Stage stage, User user, double seconds) {
    stage.endFaults();
    stage.await(seconds);
    Server server = stage.open();
    stage.arrive(server, user);
    boolean loads = stage.awaitLoad(server, user);
    stage.finish();
    return loads;
  }

  private static boolean isRestored(Stage stage, Discrepancy discrepancy) {
    Object now = discrepancy.field().valueFor(discrepancy.user(), stage.world().backend());
    if (now instanceof Double number && discrepancy.expected() instanceof Double expected) {
      return Math.abs(number - expected) <= discrepancy.tolerance();
    }
    return Objects.equals(now, discrepancy.expected());
  }
}
