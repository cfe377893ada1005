package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.walk.Statics;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stores that a game uses, the keys of each, and who reads and writes them. */
public final class StoreMap {
  /**
   * A store under one scope.
   *
   * @param opening the call that opens it, if that is known
   * @param library the module that makes its requests, if the game does not
   */
  public record Store(
      KeyPattern name,
      KeyPattern scope,
      boolean isOrdered,
      @Nullable Span opening,
      @Nullable String library,
      List<Key> keys) {}

  /**
   * The keys of one pattern.
   *
   * @param pattern absent for the requests that take no key, such as listings
   * @param namesPlayer whether the key, the scope or the store's name is made from a player
   */
  public record Key(
      @Nullable KeyPattern pattern,
      boolean namesPlayer,
      boolean isPlayerSave,
      List<Access> accesses) {}

  /** One request, as one entry reaches it. */
  public record Access(Operation operation, Span request, Trigger trigger, boolean isOnTimer) {}

  private static final KeyPattern GLOBAL = KeyPattern.of("global");

  private final Analysis analysis;
  private final Map<List<Object>, Store> stores = new LinkedHashMap<>();
  private final Map<List<Object>, Key> keys = new HashMap<>();
  private final Set<List<Object>> accesses = new HashSet<>();

  private StoreMap(Analysis analysis) {
    this.analysis = analysis;
    for (Effect.Request request : analysis.requests()) {
      Operation operation = request.operation();
      if (operation != Operation.NEXT_PAGE && operation != Operation.LIST_STORES) {
        for (Address address : request.addresses()) {
          add(request, address);
        }
      }
    }
    for (LibraryKey load : LibraryKey.all(analysis)) {
      add(load);
    }
  }

  public static StoreMap of(Analysis analysis) {
    return analysis.facts(StoreMap.class, StoreMap::new);
  }

  public List<Store> stores() {
    return List.copyOf(stores.values());
  }

  private void add(Effect.Request request, Address address) {
    Site opening = address.opening();
    Object name =
        address.name().equals(Patterns.UNKNOWN) && opening != null ? opening : address.name();
    List<Object> storeId = List.of(name, address.scope(), address.isOrdered());
    Store store =
        stores.computeIfAbsent(
            storeId,
            unused ->
                new Store(
                    KeyPattern.of(address.name()),
                    KeyPattern.of(address.scope()),
                    address.isOrdered(),
                    opening == null ? null : Excerpts.head(opening),
                    null,
                    new ArrayList<>()));
    boolean hasKey = Keys.takesKey(request.operation());
    List<Object> keyId = List.of(storeId, hasKey ? address.key() : List.of());
    Key key = keys.get(keyId);
    if (key == null) {
      key =
          new Key(
              hasKey ? KeyPattern.of(address.key()) : null,
              hasKey && address.namesPlayer(),
              hasKey && isPlayerSave(address),
              new ArrayList<>());
      keys.put(keyId, key);
      store.keys().add(key);
    }
    Entry entry = request.context().entry();
    boolean isOnTimer = analysis.timers().timerOf(request) != null;
    if (accesses.add(
        List.of(keyId, request.site(), request.operation(), entry.site(), isOnTimer))) {
      key.accesses()
          .add(
              new Access(
                  request.operation(), Excerpts.request(request), entry.trigger(), isOnTimer));
    }
  }

  private boolean isPlayerSave(Address address) {
    for (PlayerSave save : analysis.playerSaves()) {
      if (save.address().isSameAs(address)) {
        return true;
      }
    }
    return false;
  }

  /** A library's load stands for all the updates that it goes on to make. */
  private void add(LibraryKey load) {
    Statics statics = analysis.world().statics();
    Term opening = load.opening();
    Term name = load.name();
    String storeName = name == null ? Patterns.UNKNOWN : patternOf(statics, name);
    Store store =
        stores.computeIfAbsent(
            List.of(storeName, load.library()),
            unused ->
                new Store(
                    KeyPattern.of(storeName),
                    GLOBAL,
                    false,
                    opening == null ? null : Excerpts.head(opening.site()),
                    load.library().title(),
                    new ArrayList<>()));
    String pattern = patternOf(statics, load.key());
    boolean namesPlayer = Patterns.namesPlayer(pattern);
    Span call = Excerpts.head(load.call());
    Access access = new Access(Operation.UPDATE, call, Trigger.EXPORT, false);
    store.keys().add(new Key(KeyPattern.of(pattern), namesPlayer, namesPlayer, List.of(access)));
  }

  private static String patternOf(Statics statics, Term term) {
    return statics.value(term.unit(), (Expr) term.node()).pattern();
  }
}
