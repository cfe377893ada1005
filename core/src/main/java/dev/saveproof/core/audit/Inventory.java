package dev.saveproof.core.audit;

import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.layout.KeyPattern;
import dev.saveproof.analyzer.layout.StoreMap;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.core.audit.StoredKey.Access;
import dev.saveproof.core.audit.StoredKey.Store;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.disk.Names;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.SourcePosition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges the stores and keys of all places. The simulation adds the names that are only worked out
 * at run time, such as those inside a data library.
 */
final class Inventory {
  private static final String UNCALLED = "from no known caller";
  private static final String IN_LIBRARY = "during a visit";
  private static final String GLOBAL_STORE_SCOPE = "u";
  private static final String DEFAULT_SCOPE = "global";

  private static final Pattern GENERATED =
      Pattern.compile("\\p{XDigit}{8}-[-\\p{XDigit}]++|\\d{4}[-\\d.]*+");

  /** The runtime's word for the part of a key that differs with each write. */
  private static final String VARYING = "{newest}";

  private final Map<List<Object>, StoredKey> keys = new LinkedHashMap<>();

  void add(Subject subject) {
    boolean wasRun =
        subject.simulated.saves().stream().anyMatch(save -> !save.witnesses().isEmpty());
    for (StoreMap.Store store : StoreMap.of(subject.analysis).stores()) {
      for (StoreMap.Key key : store.keys()) {
        // Some libraries keep a save under other names than the game gives them.
        if (store.library() == null || !wasRun || isObserved(store, key, subject)) {
          addKnown(store, key);
        }
      }
    }
    boolean isMapped =
        StoreMap.of(subject.analysis).stores().stream().anyMatch(store -> store.library() != null);
    if (!wasRun && !isMapped) {
      subject.libraryLoads.forEach(this::addNameless);
    }
    for (ObservedSave save : subject.simulated.saves()) {
      addObserved(save);
    }
  }

  /** Stores with player saves first. */
  List<StoredKey> keys() {
    List<Store> stores =
        keys.values().stream()
            .sorted(
                Comparator.comparing((StoredKey key) -> !key.isPlayerSave())
                    .thenComparing(key -> key.store().name().display()))
            .map(StoredKey::store)
            .distinct()
            .toList();
    return keys.values().stream()
        .sorted(
            Comparator.comparing((StoredKey key) -> stores.indexOf(key.store()))
                .thenComparing(key -> key.key() == null))
        .toList();
  }

  private static boolean isObserved(StoreMap.Store store, StoreMap.Key key, Subject subject) {
    KeyPattern pattern = key.pattern();
    if (pattern == null
        || store.name().has(KeyPattern.Kind.UNKNOWN)
        || pattern.has(KeyPattern.Kind.UNKNOWN)) {
      return false;
    }
    // A key that is no player's is not among the simulation's, so only the analyzer can tell of it.
    return !key.namesPlayer()
        || subject.simulated.saves().stream()
            .anyMatch(save -> save.store().equals(store.name().display()));
  }

  private void addKnown(StoreMap.Store store, StoreMap.Key key) {
    StoredKey entry =
        entry(
            new Store(store.name(), store.scope(), kindOf(store)),
            key.pattern(),
            key.isPlayerSave());
    for (StoreMap.Access access : key.accesses()) {
      Operation operation = access.operation();
      String library = store.library();
      String how = library == null ? operation.method() : library;
      String moment = library == null ? moment(access) : IN_LIBRARY;
      if (access.request().file().ownership() != SourceFile.Ownership.TEST) {
        if (operation.reads() || !operation.changesStore()) {
          note(entry.reads(), how, moment, access.request());
        }
        if (operation.changesStore()) {
          note(entry.writes(), how, moment, access.request());
        }
      }
    }
  }

  /** A library's save is on the map even when neither engine can tell where it lies. */
  private void addNameless(LibraryLoad load) {
    KeyPattern unknown = pattern(VARYING);
    StoredKey entry =
        entry(new Store(unknown, pattern(DEFAULT_SCOPE), StoredKey.Kind.STANDARD), unknown, true);
    note(entry.reads(), load.library().title(), IN_LIBRARY, Excerpts.head(load.site()));
    note(entry.writes(), load.library().title(), IN_LIBRARY, Excerpts.head(load.site()));
  }

  private void addObserved(ObservedSave save) {
    boolean isPlayerSave = !save.witnesses().isEmpty() && !save.isOrdered();
    KeyPattern key = pattern(steady(save, save.key()));
    Store store = storeOf(save);
    for (StoredKey known : List.copyOf(keys.values())) {
      boolean sameStore =
          known.store().equals(store)
              || (known.store().kind() == StoredKey.Kind.GLOBAL
                  && store.kind() == StoredKey.Kind.GLOBAL);
      if (sameStore && (key.equals(known.key()) || pattern(save.key()).equals(known.key()))) {
        entry(known.store(), known.key(), isPlayerSave);
        return;
      }
    }
    boolean isNamed = keys.values().stream().anyMatch(known -> known.store().equals(store));
    KeyPattern name = isNamed ? store.name() : pattern(steady(save, store.name().display()));
    StoredKey entry = entry(new Store(name, store.scope(), store.kind()), key, isPlayerSave);
    noteObserved(entry.reads(), save.reads());
    noteObserved(entry.writes(), save.writes());
  }

  static Store storeOf(ObservedSave save) {
    String scope = save.scope();
    int suffix = scope.equals(DEFAULT_SCOPE) ? 0 : scope.length() + 1;
    String name = save.store().substring(0, save.store().length() - suffix);
    StoredKey.Kind kind =
        save.isOrdered()
            ? StoredKey.Kind.ORDERED
            : scope.equals(GLOBAL_STORE_SCOPE) ? StoredKey.Kind.GLOBAL : StoredKey.Kind.STANDARD;
    return new Store(pattern(name), pattern(scope), kind);
  }

  private static void noteObserved(List<Access> accesses, List<SourcePosition> lines) {
    lines.stream()
        .min(Comparator.comparing(line -> line.file().ownership()))
        .ifPresent(
            line ->
                note(accesses, "a request", "in a simulated visit", SimulationEvidence.span(line)));
  }

  /** In a name that no later visit read back, a long number may be a time or a random id. */
  private static String steady(ObservedSave save, String name) {
    return save.witnesses().isEmpty() ? GENERATED.matcher(name).replaceAll(VARYING) : name;
  }

  private static KeyPattern pattern(String observed) {
    return KeyPattern.of(
        Names.toLuau(observed)
            .replace("{UserId}", Patterns.USER_ID)
            .replace("{Name}", Patterns.USER_NAME)
            .replace(VARYING, Patterns.UNKNOWN));
  }

  private StoredKey entry(Store store, @Nullable KeyPattern key, boolean isPlayerSave) {
    return keys.merge(
        Arrays.asList(store, key),
        new StoredKey(store, key, isPlayerSave, new ArrayList<>(), new ArrayList<>()),
        (old, more) ->
            new StoredKey(
                store, key, old.isPlayerSave() || isPlayerSave, old.reads(), old.writes()));
  }

  private static void note(List<Access> accesses, String how, String moment, Span place) {
    for (int i = 0; i < accesses.size(); i++) {
      Access old = accesses.get(i);
      if (old.how().equals(how) && old.place().equals(place)) {
        List<String> moments =
            Stream.concat(old.moments().stream(), Stream.of(moment)).distinct().toList();
        if (moments.size() > 1) {
          moments = moments.stream().filter(known -> !known.equals(UNCALLED)).toList();
        }
        accesses.set(i, new Access(how, moments, place));
        return;
      }
    }
    accesses.add(new Access(how, List.of(moment), place));
  }

  private static StoredKey.Kind kindOf(StoreMap.Store store) {
    Span call = store.opening();
    String code = call == null ? "" : call.text();
    return store.isOrdered()
        ? StoredKey.Kind.ORDERED
        : code.contains("GetGlobalDataStore") ? StoredKey.Kind.GLOBAL : StoredKey.Kind.STANDARD;
  }

  private static String moment(StoreMap.Access access) {
    if (access.isOnTimer()) {
      return "on a timer";
    }
    return switch (access.trigger()) {
      case START -> "at start-up";
      case JOIN -> "on join";
      case CHARACTER -> "on spawn";
      case LEAVE -> "on leave";
      case CLOSE -> "at shutdown";
      case FRAME -> "on a frame";
      case CHANGE -> "on a change";
      case REMOTE -> "on a remote";
      case RECEIPT -> "on a purchase";
      case EVENT -> "on an event";
      case EXPORT -> UNCALLED;
    };
  }
}
