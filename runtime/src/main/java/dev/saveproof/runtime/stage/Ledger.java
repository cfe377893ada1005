package dev.saveproof.runtime.stage;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.engine.store.Serialization;
import dev.saveproof.runtime.save.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each player's saves must hold: what was planted, and the progress made since. */
public final class Ledger {
  /** What a crash may cost a game that autosaves. */
  public static final double CRASH_WINDOW_SECONDS = 360;

  /**
   * One step of progress.
   *
   * @param gain how much it adds to what is owed
   * @param isProvisional whether it is owed only if its server goes on to change this save
   */
  private record Step(
      double time, Server server, double gain, double reached, boolean isProvisional) {}

  /** One witness of one player. */
  private static final class Account {
    final List<Step> steps = new ArrayList<>();
    final Set<Step> forgiven = new HashSet<>();
    boolean isPlanted;
    double tolerance;

    /** The most that any copy in memory has been brought to. */
    double ceiling;

    @Nullable Instance lastSession;
  }

  private final World world;
  private final boolean mayLock;
  private final Map<User, Map<Witness, Account>> accounts = new LinkedHashMap<>();
  private final Map<User, Double> arrivals = new HashMap<>();

  Ledger(World world, boolean mayLock) {
    this.mayLock = mayLock;
    this.world = world;
  }

  boolean knows(User user) {
    return accounts.containsKey(user);
  }

  /** Opens a player's accounts. A witness that is not planted is owed only after progress. */
  void open(User user, List<Witness> witnesses, Predicate<Witness> isPlanted) {
    Map<Witness, Account> own = new LinkedHashMap<>();
    for (Witness witness : witnesses) {
      Account account = new Account();
      account.isPlanted = isPlanted.test(witness);
      account.tolerance = witness.tolerance();
      account.ceiling = witness.start();
      own.put(witness, account);
    }
    accounts.put(user, own);
  }

  void beginVisit(User user) {
    arrivals.put(user, world.clock().now());
  }

  private Account account(User user, Witness witness) {
    return requireNonNull(requireNonNull(accounts.get(user)).get(witness));
  }

  /** How much the next progress in a counter adds. */
  double nextStep(User user, Witness witness) {
    return account(user, witness).steps.isEmpty() ? witness.firstStep() : witness.laterStep();
  }

  /** Books progress that has brought the copies of a witness in memory to these values. */
  void book(
      Instance player, Witness witness, DoubleSummaryStatistics copies, boolean isProvisional) {
    User user = player.state(User.class);
    Account account = account(user, witness);
    double reached = copies.getCount() == 0 ? 0 : copies.getMin();
    account.ceiling = Math.max(account.ceiling + nextStep(user, witness), copies.getMax());
    // Within a visit, memory is the truth. A new visit owes its step on top of all the earlier
    // ones.
    double gain =
        player.equals(account.lastSession)
            ? reached - account.steps.get(account.steps.size() - 1).reached
            : Math.max(nextStep(user, witness), reached - total(witness, account.steps));
    account.lastSession = player;
    account.steps.add(step(player, witness, gain, reached, isProvisional));
  }

  /** Books progress of a known size, which cannot be seen in memory. */
  void bookGain(Instance player, Witness witness, double gain, boolean isProvisional) {
    Account account = account(player.state(User.class), witness);
    account.tolerance = Math.min(account.tolerance, gain / 2);
    double reached = total(witness, owed(player.state(User.class), witness)) + gain;
    account.steps.add(step(player, witness, gain, reached, isProvisional));
    account.ceiling += gain;
  }

  private Step step(
      Instance player, Witness witness, double gain, double reached, boolean isProvisional) {
    boolean mayBeRefused = isProvisional && !hasTakenSave(player, witness);
    return new Step(world.clock().now(), player.server(), gain, reached, mayBeRefused);
  }

  /**
   * Whether this visit has loaded without a failure, and has stamped the save if the game has
   * locks. Its server has then accepted the player, whatever becomes of its later writes.
   */
  private boolean hasTakenSave(Instance player, Witness witness) {
    User user = player.state(User.class);
    double arrivedAt = requireNonNull(arrivals.get(user));
    List<Request> requests =
        world.journal().requestsFor(user).stream()
            .filter(request -> request.server() == player.server())
            .filter(request -> request.begunAt() >= arrivedAt)
            .toList();
    return requests.stream().allMatch(request -> request.end() == Request.End.SUCCEEDED)
        && requests.stream()
            .filter(witness.field().key()::covers)
            .anyMatch(request -> mayLock ? stamps(request, witness.field()) : request.hasRead());
  }

  /** Whether it read a save and changed it, but left this field as it was. */
  private static boolean stamps(Request request, Field field) {
    return request.call() == Request.Call.UPDATE
        && request.wasApplied()
        && !Objects.equals(request.found(), request.written())
        && Objects.equals(field.in(request.found()), field.in(request.written()));
  }

  private static double total(Witness witness, List<Step> steps) {
    return witness.start() + steps.stream().mapToDouble(Step::gain).sum();
  }

  /** Lets a server off the progress that it has not stored, and that was made since a time. */
  void forgive(Server server, double since) {
    accounts.forEach(
        (user, own) ->
            own.forEach(
                (witness, account) -> {
                  for (Step step : account.steps) {
                    if (step.server == server
                        && step.time >= since
                        && Double.isInfinite(storedAt(user, witness, step))) {
                      account.forgiven.add(step);
                    }
                  }
                }));
  }

  /** When a step was first stored by its server; infinite if it never was. */
  private double storedAt(User user, Witness witness, Step step) {
    double tolerance = account(user, witness).tolerance;
    return writesAfter(user, witness, step)
        .filter(
            write -> {
              Object value = witness.field().in(write.written());
              return witness.isCounter()
                  ? value instanceof Double number && number >= step.reached - tolerance
                  : witness.isKeptBy(value);
            })
        .mapToDouble(Request::appliedAt)
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  private Stream<Request> writesAfter(User user, Witness witness, Step step) {
    return world.journal().requestsFor(user).stream()
        .filter(
            write ->
                write.wasApplied()
                    && write.server() == step.server
                    && write.appliedAt() >= step.time
                    && witness.field().key().covers(write));
  }

  /** The longest time for which some progress stayed unsaved. */
  public record Exposure(double since, double until) {
    public double seconds() {
      return until - since;
    }
  }

  /** The longest that any progress in these witnesses has gone unsaved so far. */
  public Exposure longestExposure(User user, Collection<Witness> witnesses) {
    Exposure longest = new Exposure(0, 0);
    for (Witness witness : witnesses) {
      for (Step step : account(user, witness).steps) {
        Exposure exposure =
            new Exposure(step.time, Math.min(storedAt(user, witness, step), world.clock().now()));
        longest = exposure.seconds() > longest.seconds() ? exposure : longest;
      }
    }
    return longest;
  }

  private List<Step> owed(User user, Witness witness) {
    Account account = account(user, witness);
    return account.steps.stream()
        .filter(step -> !account.forgiven.contains(step))
        .filter(
            step ->
                !step.isProvisional
                    || writesAfter(user, witness, step)
                        .anyMatch(write -> !Objects.equals(write.found(), write.written())))
        .toList();
  }

  /** The servers on which a user made progress that is not owed, as they were refused the save. */
  public Set<Server> refusals(User user) {
    Set<Server> servers = new LinkedHashSet<>();
    accounts
        .getOrDefault(user, Map.of())
        .forEach(
            (witness, account) -> {
              List<Step> owed = owed(user, witness);
              account.steps.stream()
                  .filter(step -> !owed.contains(step) && !account.forgiven.contains(step))
                  .forEach(step -> servers.add(step.server));
            });
    return servers;
  }

  /** Whether any progress has been made in a witness. */
  public boolean hasProgress(Witness witness) {
    return accounts.keySet().stream().anyMatch(user -> hasProgress(user, witness));
  }

  boolean hasProgress(User user, Witness witness) {
    return !account(user, witness).steps.isEmpty();
  }

  /** Every witness whose stored value is not what it should be now. */
  public List<Discrepancy> discrepancies() {
    List<Discrepancy> found = new ArrayList<>();
    accounts.forEach(
        (user, own) ->
            own.forEach(
                (witness, account) -> {
                  Object stored = witness.field().valueFor(user, world.backend());
                  Discrepancy discrepancy =
                      stored == Serialization.Unknown.VALUE
                          ? null
                          : compare(user, witness, account, stored);
                  if (discrepancy != null) {
                    found.add(discrepancy);
                  }
                }));
    return found.stream().filter(each -> !wasUndoneInPlay(each, found)).toList();
  }

  /**
   * Whether the game itself took back the progress in one field, as a timer that keeps its own
   * count can: the rest of this player's progress in the save was stored, and so was most players'
   * in that field.
   */
  private boolean wasUndoneInPlay(Discrepancy suspect, List<Discrepancy> all) {
    if (suspect.kind() != Discrepancy.Kind.SHORT
        || 2 * all.stream().filter(each -> each.field().equals(suspect.field())).count()
            >= accounts.size()) {
      return false;
    }
    Set<Witness> witnesses = requireNonNull(accounts.get(suspect.user())).keySet();
    return witnesses.stream()
            .anyMatch(
                witness ->
                    witness.field().equals(suspect.field()) && witness.isKeptBy(suspect.actual()))
        && witnesses.stream()
            .anyMatch(
                witness ->
                    witness.field().key().equals(suspect.field().key())
                        && !owed(suspect.user(), witness).isEmpty()
                        && all.stream()
                            .noneMatch(
                                each ->
                                    each.user().equals(suspect.user())
                                        && each.field().equals(witness.field())));
  }

  /** How many players have joined. */
  public int players() {
    return accounts.size();
  }

  private @Nullable Discrepancy compare(
      User user, Witness witness, Account account, @Nullable Object stored) {
    List<Step> owed = owed(user, witness);
    if (!witness.isCounter()) {
      boolean isShort = (account.isPlanted || !owed.isEmpty()) && !witness.isKeptBy(stored);
      return isShort
          ? new Discrepancy(
              user, witness.field(), Discrepancy.Kind.SHORT, witness.mark(), stored, 0)
          : null;
    }
    double least = total(witness, owed);
    double most = account.ceiling;
    if (!(stored instanceof Double number) || !(number >= least - account.tolerance)) {
      return new Discrepancy(
          user, witness.field(), Discrepancy.Kind.SHORT, least, stored, account.tolerance);
    }
    boolean isOver =
        !account.steps.isEmpty() && witness.drift() == 0 && number > most + account.tolerance;
    return isOver
        ? new Discrepancy(
            user, witness.field(), Discrepancy.Kind.OVER, most, stored, account.tolerance)
        : null;
  }
}
