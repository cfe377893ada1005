package dev.saveproof.analyzer.platform;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each data library does for a game, and what it leaves to the game. From their sources. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
public enum DataLibrary {
  PROFILE_STORE(
      "ProfileStore",
      "StartSessionAsync",
      Failure.NIL,
      "StartSessionAsync",
      "EndSession",
      "OnSessionEnd OnLastSave",
      Duty.LOCKS,
      Duty.AUTOSAVES,
      Duty.RETRIES),
  PROFILE_SERVICE(
      "ProfileService",
      "GetProfileStore LoadProfileAsync",
      Failure.NIL,
      "LoadProfileAsync",
      "Release",
      "ListenToRelease ListenToHopReady",
      Duty.LOCKS,
      Duty.AUTOSAVES,
      Duty.RETRIES),
  /** It has no sessions, and repeats a load until that succeeds. */
  DATA_STORE_2("DataStore2", "", Failure.HANDLED, "Get GetTable", "", ""),
  LAPIS(
      "Lapis",
      "createCollection",
      Failure.REJECTION,
      "load",
      "close",
      "",
      Duty.LOCKS,
      Duty.AUTOSAVES,
      Duty.RETRIES,
      Duty.MIGRATES),
  DOCUMENT_SERVICE(
      "DocumentService",
      "OpenAndUpdateAsync OpenAndUpdate",
      Failure.RESULT,
      "OpenAsync Open OpenAndUpdateAsync OpenAndUpdate",
      "CloseAsync Close",
      "",
      Duty.LOCKS,
      Duty.AUTOSAVES,
      Duty.RETRIES,
      Duty.MIGRATES),
  /** It kicks the player itself, when a load fails and when the lock is lost. */
  LYRA(
      "Lyra",
      "createPlayerStore",
      Failure.HANDLED,
      "load loadAsync",
      "unload unloadAsync",
      "",
      Duty.LOCKS,
      Duty.AUTOSAVES,
      Duty.RETRIES,
      Duty.MIGRATES,
      Duty.ENDS_PENDING_LOAD),
  /** Known only so that its games are not told to write what it does. */
  SUPHIS("SuphisDataStore", "", Failure.HANDLED, "Open", "", "", Duty.LOCKS, Duty.AUTOSAVES);

  /** How a load tells that it has failed. */
  public enum Failure {
    NIL,
    REJECTION,
    /** A table whose {@code success} is false. */
    RESULT,
    /** It leaves the game nothing to do. */
    HANDLED
  }

  /** What a library may do by itself. All of them write with a flush at shutdown. */
  public enum Duty {
    LOCKS,
    AUTOSAVES,
    RETRIES,
    MIGRATES,
    /** Ending a session that is still loading needs no result of the load. */
    ENDS_PENDING_LOAD
  }

  private final String title;
  private final List<String> hallmarks;
  private final Failure failure;
  private final List<String> loads;
  private final List<String> ends;
  private final List<String> lossSignals;
  private final List<Duty> duties;

  DataLibrary(
      String title,
      String hallmarks,
      Failure failure,
      String loads,
      String ends,
      String lossSignals,
      Duty... duties) {
    this.title = title;
    this.hallmarks = words(hallmarks);
    this.failure = failure;
    this.loads = words(loads);
    this.ends = words(ends);
    this.lossSignals = words(lossSignals);
    this.duties = List.of(duties);
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
  }

  public static @Nullable DataLibrary named(String module) {
    for (DataLibrary library : values()) {
      if (library.title.equalsIgnoreCase(module)) {
        return library;
      }
    }
    return null;
  }

  /** The library that a function's name gives away, under whatever name it is required. */
  public static @Nullable DataLibrary withHallmark(String function) {
    for (DataLibrary library : values()) {
      if (library.hallmarks.contains(function)) {
        return library;
      }
    }
    return null;
  }

  public String title() {
    return title;
  }

  public Failure failure() {
    return failure;
  }

  /** The methods that load a save for a visit. */
  public List<String> loads() {
    return loads;
  }

  /** The methods that write it a last time and give up its lock. */
  public List<String> ends() {
    return ends;
  }

  /** The signals and listeners that tell when another server has taken the session. */
  public List<String> lossSignals() {
    return lossSignals;
  }

  /** The methods that give a session its new data. */
  public List<String> setters() {
    return switch (this) {
      case LAPIS -> List.of("write");
      case DOCUMENT_SERVICE -> List.of("SetCache");
      default -> List.of();
    };
  }

  /** How often it saves a session unless it is set up otherwise; 0 if never, or not known. */
  public int autosaveSeconds() {
    return switch (this) {
      case PROFILE_STORE, LAPIS, LYRA -> 300;
      case DOCUMENT_SERVICE -> 150;
      case PROFILE_SERVICE -> 30;
      case DATA_STORE_2, SUPHIS -> 0;
    };
  }

  public boolean does(Duty duty) {
    return duties.contains(duty);
  }
}
