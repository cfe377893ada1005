package dev.saveproof.analyzer;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Reachability;
import dev.saveproof.analyzer.save.Saves;
import dev.saveproof.analyzer.save.Shutdown;
import dev.saveproof.analyzer.save.Timers;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.walk.Survey;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.game.Game;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The facts about one game, each worked out when a rule first asks. Not for use by two threads. */
public final class Analysis {
  private final Game game;
  private final Map<Class<?>, Site> cutFacts = new HashMap<>();
  private final List<World> otherWorlds = new ArrayList<>();
  private final Map<Class<?>, Object> facts = new HashMap<>();
  private @Nullable World world;
  private @Nullable Survey survey;

  private @Nullable Reachability reachability;
  private @Nullable Timers timers;
  private @Nullable Saves saves;
  private @Nullable Shutdown shutdown;

  public Analysis(Game game) {
    this.game = game;
  }

  public Game game() {
    return game;
  }

  /**
   * The facts of one kind, which are learned once. Each kind offers this as {@code of(analysis)}.
   */
  public <T> T facts(Class<T> kind, Function<Analysis, T> learn) {
    Object known = facts.get(kind);
    if (known == null) {
      int before = cutCount();
      known = learn.apply(this);
      facts.put(kind, known);
      if (cutCount() > before) {
        cutFacts.put(kind, world().cuts().get(before));
      }
    } else if (cutFacts.containsKey(kind)) {
      world().cuts().add(cutFacts.get(kind)); // Whoever asks for them shares their gap.
    }
    return kind.cast(known);
  }

  /** How often a walk has been cut short, or facts from such a walk have been used. */
  public int cutCount() {
    return world == null ? 0 : world.cuts().size();
  }

  /** The first such cut after a {@link #cutCount}, if there has been one. */
  public @Nullable Undecided cutSince(int count) {
    return cutCount() == count
        ? null
        : new Undecided(
            Excerpts.head(world().cuts().get(count)),
            "this call leads to more code than can be followed",
            true);
  }

  /** For the analyzer's own packages, as are the other ways to walk. */
  public World world() {
    if (world == null) {
      world = new World(new Flow(new Program(game)));
    }
    return world;
  }

  public Survey survey() {
    if (survey == null) {
      survey = new Survey(world());
    }
    return survey;
  }

  public Reachability reachability() {
    if (reachability == null) {
      reachability = new Reachability(world().flow());
    }
    return reachability;
  }

  /** What can happen on the way to a request and inside transforms, once for each way there. */
  public List<Effect> effects() {
    return survey().effects();
  }

  /** Every request, once for each way to it, the shortest ways first. */
  public List<Effect.Request> requests() {
    List<Effect.Request> requests = requestsAsWalked();
    requests.sort(Effect.Request.SHORTEST_FIRST);
    return requests;
  }

  private List<Effect.Request> requestsAsWalked() {
    List<Effect.Request> requests = new ArrayList<>();
    for (Effect effect : effects()) {
      if (effect instanceof Effect.Request request) {
        requests.add(request);
      }
    }
    return requests;
  }

  /** Whether an error thrown by an effect is caught. */
  public boolean isProtected(Effect effect) {
    Context context = effect.context();
    return context.isProtected()
        || (context.entry().trigger() == Trigger.START
            && context.isInEntryThread()
            && reachability().isRequiredUnderPcall(context.entry().function().unit()));
  }

  /** Where the analysis has reached a bound so far, so that its facts may lack something. */
  public List<Undecided> gaps() {
    List<Undecided> gaps = new ArrayList<>();
    survey();
    Site call = world().firstGivenUp();
    for (World other : otherWorlds) {
      call = call == null ? other.firstGivenUp() : call;
    }
    if (call != null) {
      gaps.add(
          new Undecided(
              Excerpts.head(call),
              "from this call on, the game's code is too large to follow",
              true));
    }
    Flow flow = world().flow();
    if (flow.isExhausted()) {
      Span first = new Span(flow.program().own().get(0).script().file(), 0, 0);
      gaps.add(new Undecided(first, "the game's values flow in too many ways to follow", true));
    }
    return gaps;
  }

  /**
   * How many calls the walks have left out so far, the survey's included, for being past the bound.
   */
  public int callsGivenUp() {
    survey();
    int calls = world().givenUp();
    for (World other : otherWorlds) {
      calls += other.givenUp();
    }
    return calls;
  }

  /**
   * A world whose walks seek some calls instead of requests, and list them as {@link
   * Effect.Reached}.
   */
  public World worldTowards(List<Site> calls) {
    World other = World.towards(world().flow(), calls);
    otherWorlds.add(other);
    return other;
  }

  public Timers timers() {
    if (timers == null) {
      timers = new Timers(world(), effects());
    }
    return timers;
  }

  public Saves saves() {
    if (saves == null) {
      saves = new Saves(world(), requestsAsWalked(), reachability(), timers());
    }
    return saves;
  }

  /** The player saves that the game's own code loads and writes. A library's are not among them. */
  public List<PlayerSave> playerSaves() {
    return saves().all();
  }

  public FailedLoad afterFailedLoad(PlayerSave save) {
    return saves().afterFailedLoad(save);
  }

  public Shutdown shutdown() {
    if (shutdown == null) {
      shutdown = new Shutdown(world(), survey(), reachability());
    }
    return shutdown;
  }

  /** The calls with which the game's own code has a data library load a save. */
  public List<Span> libraryLoads() {
    return LibrarySaves.of(this).loads().stream().map(load -> load.site().span()).toList();
  }
}
