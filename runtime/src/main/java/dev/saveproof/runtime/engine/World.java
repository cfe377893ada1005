package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.engine.service.MemoryStores;
import dev.saveproof.runtime.engine.service.Receipts;
import dev.saveproof.runtime.engine.store.Backend;
import dev.saveproof.runtime.engine.store.Network;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.Profiler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One experience: its servers, and the cloud services that they share. */
public final class World {
  /** What all the scripts of a world may use together, which bounds the time that a run takes. */
  private static final long MAX_STEPS = 1_000_000_000;

  private static final long MAX_RETAINED_BYTES = 160L << 20;
  private static final int MAX_SCRIPT_MADE = 100_000;

  private final Place place;
  private final Conditions conditions;
  private final long seed;
  private final Clock clock = new Clock();
  private final Journal journal = new Journal(clock);
  private final Backend backend;
  private final Network network;
  private final MemoryStores memoryStores = new MemoryStores();
  private final Receipts receipts = new Receipts(this);
  private final List<Server> servers = new ArrayList<>();
  private final Set<Variant> relevant = EnumSet.noneOf(Variant.class);
  private final Set<String> scriptMade = new HashSet<>();
  private final Set<String> invented = new HashSet<>();
  private long steps;
  private long retainedBytes;
  private @Nullable Runaway runaway;
  private @Nullable Profiler profiler;
  private boolean takesGapsForTables;

  /** A script that met a limit, which ends the world. */
  public record Runaway(String problem, @Nullable Location location) {}

  public World(Place place, Conditions conditions, long seed) {
    this.place = place;
    this.conditions = conditions;
    this.seed = seed;
    this.backend = new Backend(clock);
    this.network = new Network(this, seed);
  }

  /** Starts a server, named by the next letter, and runs its scripts until they first yield. */
  public Server startServer() {
    String name = String.valueOf((char) ('A' + servers.size() % 26));
    Server server = new Server(this, name, seed * 31 + servers.size());
    servers.add(server);
    server.vm().setProfiler(profiler);
    server.start();
    return server;
  }

  /** For the servers that start from now on. */
  public void setProfiler(Profiler profiler) {
    this.profiler = profiler;
  }

  /**
   * From now on a placeholder passes for an empty table. Scripts get further, but their data means
   * less.
   */
  public void takeGapsForTables() {
    takesGapsForTables = true;
  }

  public boolean takesGapsForTables() {
    return takesGapsForTables;
  }

  public void runFor(double seconds) {
    runUntil(() -> false, seconds);
  }

  /** Runs until the condition holds after some event, and tells whether it did so in time. */
  public boolean runUntil(BooleanSupplier condition, double timeout) {
    double deadline = clock.now() + timeout;
    while (!condition.getAsBoolean()) {
      if (runaway != null || !clock.step(deadline)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a variant is on. Ask only where the answer makes a difference. */
  public boolean varies(Variant variant) {
    relevant.add(variant);
    return conditions.variants().contains(variant);
  }

  /** The variants that could have changed what has happened so far. */
  public Set<Variant> relevantVariants() {
    return EnumSet.copyOf(relevant);
  }

  void spend(long used, Coroutine thread) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the simulation was interrupted");
    }
    steps += used;
    if (steps > MAX_STEPS) {
      halt("the scripts are too busy to simulate", thread.location());
    }
  }

  /** Counts a value that leaves a server, since the journal and the stores may keep it for good. */
  public void retain(long bytes, @Nullable Location location) {
    retainedBytes += bytes;
    if (retainedBytes > MAX_RETAINED_BYTES) {
      halt("the scripts write more than " + (MAX_RETAINED_BYTES >> 20) + " MB of data", location);
    }
  }

  /** The work done so far: the steps that scripts took, and the bytes that they sent out. */
  public long cost() {
    return steps + retainedBytes;
  }

  /** Ends the world because of a script that would never stop. */
  void halt(String problem, @Nullable Location location) {
    if (runaway == null) {
      runaway = new Runaway(problem, location);
    }
  }

  public @Nullable Runaway runaway() {
    return runaway;
  }

  /** The children that scripts have created, in the form of {@link Conditions#scriptMade}. */
  public Set<String> scriptMade() {
    return Collections.unmodifiableSet(scriptMade);
  }

  public void noteScriptMade(String child) {
    if (scriptMade.size() < MAX_SCRIPT_MADE) {
      scriptMade.add(child);
    }
  }

  public void noteInvented(String child) {
    if (!conditions.scriptMade().contains(child) && invented.size() < MAX_SCRIPT_MADE) {
      invented.add(child);
    }
  }

  /** Whether a child was made up that a script turned out to create. */
  public boolean inventedWhatScriptsMake() {
    return !Collections.disjoint(invented, scriptMade);
  }

  public List<Server> servers() {
    return Collections.unmodifiableList(servers);
  }

  public int playerCount() {
    int count = 0;
    for (Server server : servers) {
      count += server.isStopped() ? 0 : server.players().count();
    }
    return count;
  }

  public List<Server> liveServers() {
    return servers.stream().filter(server -> !server.isStopped()).toList();
  }

  public Place place() {
    return place;
  }

  public Conditions conditions() {
    return conditions;
  }

  public Clock clock() {
    return clock;
  }

  public Journal journal() {
    return journal;
  }

  public Backend backend() {
    return backend;
  }

  public Network network() {
    return network;
  }

  public MemoryStores memoryStores() {
    return memoryStores;
  }

  public Receipts receipts() {
    return receipts;
  }
}
