package dev.saveproof.runtime.explain;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.probe.Evidence;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.VerifyOptions;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the first thing that keeps a scenario from being decided, and what to do about it. */
public final class Blockers {
  private static final String SUPPLY =
      "Say how to make progress in " + VerifyOptions.PROGRESS_FILE + ".";
  private static final Pattern USES_STORES =
      Pattern.compile("DataStore|ProfileS|Lapis|Lyra|DocumentService");
  private static final Pattern PACKAGE = Pattern.compile("Packages|_Index|node_modules");
  private static final Pattern SAVING =
      Pattern.compile(
          "data|profile|save|store|lapis|lyra|document|framework|loader", Pattern.CASE_INSENSITIVE);
  private static final Pattern ERROR_PLACE = Pattern.compile("^[^\\n]*?:\\d+: ");

  private Blockers() {}

  public static Blocker of(World.Runaway runaway) {
    String problem = runaway.problem();
    return new Blocker(
        Blocker.Kind.LIMIT,
        Character.toUpperCase(problem.charAt(0)) + problem.substring(1) + ".",
        "Give the loop or the recursion at this line an end, or make it wait.",
        runaway.location() == null ? null : Positions.of(List.of(runaway.location())));
  }

  public static Blocker of(Journal.Entry trouble) {
    SourcePosition position = Positions.of(trouble.stack());
    String text = message(trouble);
    if (position != null && position.file().parse().error() != null) {
      return new Blocker(
          Blocker.Kind.SCRIPT_ERROR,
          "A script does not parse: " + sentence(text),
          "Mend the syntax error, and run this again.",
          position);
    }
    return switch (trouble.topic()) {
      case MISSING_MODULE ->
          new Blocker(
              Blocker.Kind.MISSING_MODULE,
              "The module " + text + " is not on disk.",
              PACKAGE.matcher(text).find()
                  ? "Install the packages, as with `wally install`, and run this again."
                  : text.startsWith("asset ")
                      ? "It is loaded from Roblox by its id. If it saves data, copy it into the game and require the copy."
                      : "Put its source where the project maps it, and run this again.",
              position);
      case YIELD_IN_TRANSFORM ->
          new Blocker(
              Blocker.Kind.SCRIPT_ERROR,
              "An UpdateAsync transform yields, so it never writes.",
              "Do the waiting before the call, and run this again.",
              position);
      case PLAYER ->
          new Blocker(
              Blocker.Kind.SCRIPT_ERROR,
              "The player is kicked although nothing has gone wrong.",
              "If this check needs something from the place file, add that to the project.",
              position);
      case GAP_ERROR ->
          new Blocker(
              Blocker.Kind.SCRIPT_ERROR,
              "A script depends on content that is not on disk: " + sentence(text),
              "Add the instances that this line needs to the project, or verify the place file itself.",
              position);
      default ->
          new Blocker(
              Blocker.Kind.SCRIPT_ERROR,
              "A script fails: " + sentence(text),
              "Mend the error, and run this again.",
              position);
    };
  }

  private static String sentence(String text) {
    return text.endsWith(".") ? text : text + ".";
  }

  /** An entry's text on one line, without the script and line that an error starts with. */
  static String message(Journal.Entry entry) {
    return Values.toText(ERROR_PLACE.matcher(entry.text()).replaceFirst(""))
        .lines()
        .findFirst()
        .orElse("");
  }

  /** Why no save has a witness; null if the game simply has no player saves. */
  public static @Nullable Blocker withoutWitness(Findings findings) {
    Evidence evidence = findings.evidence();
    List<SourceFile> users =
        Sources.ownServerFiles(findings.knowledge().setup().place().game()).stream()
            // In a script that was saved as UTF-16, a zero byte follows each letter.
            .filter(file -> USES_STORES.matcher(Sources.text(file).replace("\0", "")).find())
            .toList();
    boolean readsPlayers = evidence.sites().keySet().stream().anyMatch(evidence::wasRead);
    Journal.Entry trouble = likeliest(evidence, users);
    if (!readsPlayers
        && (users.isEmpty()
            ? trouble == null || !isSavingModule(trouble)
            : evidence.sawRequests() && trouble == null)) {
      return null;
    } else if (trouble != null) {
      return of(trouble);
    } else if (!readsPlayers) {
      return new Blocker(
          Blocker.Kind.NO_WITNESS,
          "No script reads a save when a player joins.",
          "If a client has to ask for it first, do that in `join` in "
              + VerifyOptions.PROGRESS_FILE
              + ".",
          null);
    } else if (evidence.sites().entrySet().stream()
        .noneMatch(key -> evidence.wasRead(key.getKey()) && !key.getValue().writes().isEmpty())) {
      return new Blocker(
          Blocker.Kind.NO_WITNESS,
          "A new player's save is read, but never written.",
          "Check that an empty save is not taken for a failed load. " + SUPPLY,
          firstSite(evidence, Evidence.Sites::reads));
    }
    return new Blocker(
        Blocker.Kind.NO_WITNESS,
        "No stored value came back unchanged from a calm visit.",
        "Check that what is read here is used and written back. " + SUPPLY,
        firstSite(evidence, Evidence.Sites::reads));
  }

  public static Blocker withoutProgress(Findings findings) {
    Set<SourceFile> saving = savingFiles(findings.evidence());
    return findings.evidence().troubles().stream()
        .filter(trouble -> touches(trouble, saving))
        .findFirst()
        .map(Blockers::of)
        .orElse(
            new Blocker(
                Blocker.Kind.NO_PROGRESS,
                "No change that could be made in memory was stored by a calm visit.",
                SUPPLY,
                firstSite(findings.evidence(), Evidence.Sites::writes)));
  }

  /** The error in a file that reads a player's keys, none of which came to have a witness. */
  public static @Nullable Blocker ofBrokenSave(Findings findings) {
    Journal.Entry error = findings.brokenSave();
    return error == null ? null : of(error);
  }

  public static Blocker idleTimer(Location waitsAt) {
    return new Blocker(
        Blocker.Kind.NO_PROGRESS,
        "This timer looks like an autosave of changed saves, but no change that could be made woke it.",
        SUPPLY,
        Positions.of(List.of(waitsAt)));
  }

  public static Blocker faultNotReached() {
    return new Blocker(
        Blocker.Kind.FAULT_NOT_REACHED,
        "The game never made the request that this scenario disturbs, or had no progress at stake.",
        SUPPLY,
        null);
  }

  public static Blocker unsteady(Field field) {
    return new Blocker(
        Blocker.Kind.NO_WITNESS,
        field.title() + " also goes back when nothing goes wrong, so it proves nothing here.",
        SUPPLY,
        null);
  }

  private static Journal.@Nullable Entry likeliest(Evidence evidence, List<SourceFile> storeUsers) {
    Set<SourceFile> relevant = savingFiles(evidence);
    relevant.addAll(storeUsers);
    List<Predicate<Journal.Entry>> tests =
        List.of(
            Blockers::isSavingModule,
            trouble ->
                trouble.topic() != Journal.Topic.MISSING_MODULE && touches(trouble, relevant),
            trouble -> touches(trouble, relevant),
            trouble -> evidence.sites().isEmpty());
    return tests.stream()
        .flatMap(test -> evidence.troubles().stream().filter(test))
        .findFirst()
        .orElse(null);
  }

  private static boolean isSavingModule(Journal.Entry trouble) {
    String name = trouble.text().substring(trouble.text().lastIndexOf('.') + 1);
    boolean isInDataLibrary =
        Positions.all(trouble.stack()).stream()
            .map(SourcePosition::file)
            .anyMatch(
                file ->
                    file.ownership() == SourceFile.Ownership.VENDORED
                        && Sources.text(file).contains("DataStore"));
    return isInDataLibrary
        || (trouble.topic() == Journal.Topic.MISSING_MODULE && SAVING.matcher(name).find());
  }

  /** The files that take part in reading or writing a player's keys. */
  public static Set<SourceFile> savingFiles(Evidence evidence) {
    Set<SourceFile> files = new HashSet<>();
    for (Evidence.Sites sites : evidence.sites().values()) {
      Positions.all(sites.reads()).forEach(position -> files.add(position.file()));
      Positions.all(sites.writes()).forEach(position -> files.add(position.file()));
    }
    return files;
  }

  public static boolean touches(Journal.Entry entry, Set<SourceFile> files) {
    return Positions.all(entry.stack()).stream()
        .anyMatch(position -> files.contains(position.file()));
  }

  private static @Nullable SourcePosition firstSite(
      Evidence evidence, Function<Evidence.Sites, Set<Location>> kind) {
    return Positions.of(
        evidence.sites().values().stream().flatMap(sites -> kind.apply(sites).stream()).toList());
  }
}
