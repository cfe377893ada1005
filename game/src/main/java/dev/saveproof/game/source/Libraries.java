package dev.saveproof.game.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises copies of well-known libraries, whatever they are called and wherever they lie. */
final class Libraries {
  /** One phrase may be a coincidence or a quotation. Asking for all would miss edited copies. */
  private static final int PHRASES_NEEDED = 2;

  private static final String OPENS_STORE = "GetDataStore";

  private static final List<Library> KNOWN =
      List.of(
          new Library(
              "ProfileStore",
              false,
              true,
              List.of(
                  "-[ProfileStore]---",
                  "ActiveSessionCheck",
                  "FIRST_LOAD_REPEAT",
                  "START_SESSION_TIMEOUT",
                  "MAX_MESSAGE_QUEUE")),
          new Library(
              "ProfileService",
              false,
              true,
              List.of(
                  "-[ProfileService]---",
                  "ActiveProfileStores",
                  "CustomWriteQueueCleanup",
                  "IsLiveCheckActive",
                  "ForceLoadMaxSteps")),
          new Library(
              "DataStore2",
              true,
              true,
              List.of(
                  "DataStore2: A wrapper",
                  "combinedDataStoreInfo",
                  "DataStore2() API call expected",
                  "SaveInStudioObject")),
          new Library(
              "DataStore2",
              false,
              true,
              List.of("OrderedBackups.new(dataStore2)", "mostRecentKeyPage")),
          new Library(
              "DataStore2",
              false,
              true,
              List.of("Standard.new(dataStore2)", "Standard.__index = Standard")),
          new Library(
              "Lapis",
              true,
              true,
              List.of("function Lapis.createCollection", "function Lapis.setConfig")),
          new Library(
              "DocumentService",
              true,
              true,
              List.of("DocumentStore = DocumentStore,", "SaveUtil = SaveUtil,", "Types.HookEvent")),
          new Library(
              "Lyra",
              true,
              true,
              List.of(
                  "@class Lyra",
                  "Migrations.makeAddFieldsStep",
                  "= PlayerStore.createPlayerStore")),
          new Library(
              "MockDataStoreService",
              true,
              true,
              List.of("MockDataStoreServiceModule", "Using MockDataStoreService instead")),
          new Library(
              "Cmdr",
              true,
              false,
              List.of(
                  "Cmdr server module is somehow",
                  "require(script.Shared.Registry)(Cmdr)",
                  "require(script.Initialize)(Cmdr)")),
          new Library(
              "Adonis",
              true,
              true,
              List.of("-- Adonis MainModule --", "require(script.Server.Server)")),
          new Library(
              "Adonis",
              false,
              true,
              List.of(
                  "Adonis is already running",
                  "Adonis mutex",
                  "Adonis-Admin-Loader",
                  "Adonis-MainModule")),
          new Library(
              "SuphisDataStore",
              true,
              true,
              List.of("StartLockTimer", "LockTimerEnded", "Attempt to set LockInterval failed")),
          new Library(
              "GameAnalytics", true, true, List.of("GA_PlayerDS_", "CurrentCustomDimension01 = ")),
          new Library(
              "KohlsAdmin",
              true,
              true,
              List.of(
                  "shared._K_INTERFACE = _K",
                  "_K.Registry.registerCommandModule(_K, child)",
                  "Kohl's Admin Source")),
          new Library(
              "Knit",
              true,
              false,
              List.of("require(script.KnitServer)", "require(script.KnitClient)")),
          new Library(
              "Promise",
              false,
              false,
              List.of(
                  "An implementation of Promises similar",
                  "ERROR_NON_PROMISE_IN_LIST",
                  "Promise.prototype:_andThen",
                  "Promise.prototype:_resolve")),
          new Library(
              "Signal",
              false,
              false,
              List.of("acquireRunnerThreadAndCallEventHandler", "runEventHandlerInFreeThread")),
          new Library(
              "Fusion",
              true,
              false,
              List.of(
                  "The entry point for the Fusion library",
                  "restrictRead(\"Fusion\"",
                  "script.State.ForPairs")),
          new Library(
              "Roact",
              true,
              false,
              List.of("exposes Roact's public API", "script.createReconcilerCompat")),
          new Library(
              "TestEZ",
              true,
              false,
              List.of("require(script.TestPlanner)", "Reporters.TeamCityReporter")),
          new Library(
              "roblox-ts",
              false,
              false,
              List.of(
                  "Failed to import! Detected a circular", "Invalid module access! Do you have")));

  private static final PhraseSearch SEARCH = new PhraseSearch(allPhrases());

  private Libraries() {}

  /** The library whose main script this is, if any. */
  static @Nullable Library recognise(byte[] source) {
    Set<String> found = SEARCH.findIn(source);
    if (found.size() < PHRASES_NEEDED) {
      return null;
    }
    Library best = null;
    int most = PHRASES_NEEDED - 1;
    for (Library library : KNOWN) {
      int count = 0;
      for (String phrase : library.phrases()) {
        count += found.contains(phrase) ? 1 : 0;
      }
      if (count > most && (library.usesDataStores() || !found.contains(OPENS_STORE))) {
        best = library;
        most = count;
      }
    }
    return best;
  }

  /** The known library that has this name, whatever its case and punctuation. */
  static @Nullable String called(String name) {
    StringBuilder letters = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      if (Character.isLetterOrDigit(name.charAt(i))) {
        letters.append(name.charAt(i));
      }
    }
    for (Library library : KNOWN) {
      if (library.name().equalsIgnoreCase(letters.toString())) {
        return library.name();
      }
    }
    return null;
  }

  private static List<String> allPhrases() {
    List<String> phrases = new ArrayList<>(List.of(OPENS_STORE));
    for (Library library : KNOWN) {
      phrases.addAll(library.phrases());
    }
    return phrases;
  }
}
