package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.engine.instance.DataModel;
import dev.saveproof.runtime.engine.service.Players;
import dev.saveproof.runtime.engine.service.Shutdown;
import dev.saveproof.runtime.engine.store.StoreClient;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Host;
import dev.saveproof.runtime.vm.LimitExceeded;
import dev.saveproof.runtime.vm.Limits;
import dev.saveproof.runtime.vm.Vm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One game server: a VM, an instance tree, and the players on it. */
public final class Server implements Host {
  private static final Limits LIMITS = new Limits(60_000_000, 96L << 20);
  private static final int MAX_PRINTED_LINES = 200;

  private final World world;
  private final String name;
  private final double startedAt;
  private final Random random;
  private final String jobId;
  private final Vm vm;
  private final Scheduler scheduler;
  private final DataModel dataModel;
  private final Scripts scripts;
  private final Players players;
  private final StoreClient stores;
  private final Shutdown shutdown;
  private final List<String> printed = new ArrayList<>();
  private boolean isStopped;

  Server(World world, String name, long seed) {
    this.world = world;
    this.name = name;
    this.startedAt = world.clock().now();
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.jobId = new UUID(random.nextLong(), random.nextLong()).toString();
    this.vm = new Vm(this, LIMITS, seed);
    this.scheduler = new Scheduler(this);
    this.dataModel = new DataModel(this);
    this.scripts = new Scripts(this);
    this.players = new Players(this);
    this.stores = new StoreClient(this);
    this.shutdown = new Shutdown(this);
  }

  /** The server on which a host function was called. */
  public static Server of(Args args) {
    return of(args.vm());
  }

  public static Server of(Vm vm) {
    return (Server) vm.host();
  }

  void start() {
    Globals.install(this);
    scripts.startAll();
  }

  /** Plans something that happens only if the server is still running then. */
  public void after(double seconds, Runnable action) {
    world.clock().after(seconds, () -> perform(action));
  }

  /** Acts on the server from outside any script, then runs the threads that this deferred. */
  public void perform(Runnable action) {
    if (!isStopped) {
      action.run();
      scheduler.runDeferred();
    }
  }

  /** Dies without running anything. */
  public void crash() {
    stop("the server crashes");
  }

  /** Kills every thread and cuts off every request. */
  public void stop(String how) {
    if (!isStopped) {
      isStopped = true;
      world.journal().note(this, Journal.Topic.SERVER, null, how);
      stores.cutOff();
    }
  }

  public boolean isStopped() {
    return isStopped;
  }

  public boolean isOpen() {
    return !isStopped && !shutdown.hasBegun();
  }

  @Override
  public void print(String line) {
    if (printed.size() < MAX_PRINTED_LINES) {
      printed.add(line);
    }
  }

  /** The first lines of its output. */
  public List<String> printed() {
    return Collections.unmodifiableList(printed);
  }

  @Override
  public double unixTime() {
    return world.clock().unixTime();
  }

  /** Seconds since it started. */
  @Override
  public double clock() {
    return world.clock().now() - startedAt;
  }

  @Override
  public void roots(Consumer<@Nullable Object> out) {
    players.references(out);
    scripts.references(out);
    dataModel.references(out);
    shutdown.references(out);
    scheduler.references(out);
  }

  @Override
  public void limitReached(LimitExceeded limit) {
    scheduler.limitReached(limit);
  }

  public World world() {
    return world;
  }

  public String name() {
    return name;
  }

  public String jobId() {
    return jobId;
  }

  /** The source of its GUIDs and unseeded random generators. */
  public Random random() {
    return random;
  }

  public Vm vm() {
    return vm;
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  public DataModel dataModel() {
    return dataModel;
  }

  public Scripts scripts() {
    return scripts;
  }

  public Players players() {
    return players;
  }

  public StoreClient stores() {
    return stores;
  }

  public Shutdown shutdown() {
    return shutdown;
  }
}
