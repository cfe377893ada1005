package dev.saveproof.runtime.probe;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.explain.Sources;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Location;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells from its text whether a function could have a part in saving. */
final class Bystanders {
  private static final Pattern STORING =
      Pattern.compile(
          "DataStore|(Get|Set|Update|Increment)Async|BindToClose|Profile(Store|Service)");
  private static final Pattern INVOLVED =
      Pattern.compile(
          "(?i:save|flush|persist|commit|dirty)|(Get|Set|Update|Increment)Async|BindToClose|Receipt|Kick|PlayerAdded|PlayerRemoving|OnServer");

  private final Map<SourceFile, Boolean> storing = new HashMap<>();
  private final Map<Location, Boolean> involved = new HashMap<>();

  /** Whether its own text gives a sign of saving, or of hearing from players. */
  boolean isInvolved(Closure function) {
    SourceFile file = function.location().program().file();
    return file != null
        && involved.computeIfAbsent(
            function.declaration(),
            at ->
                INVOLVED
                    .matcher(Sources.text(file, function.location().line(), function.lastLine()))
                    .find());
  }

  /** Whether its file uses data stores. */
  boolean isNearStores(Closure function) {
    SourceFile file = function.location().program().file();
    return file != null
        && storing.computeIfAbsent(file, unused -> STORING.matcher(Sources.text(file)).find());
  }

  /** Whether it is neither, and is the game's own. */
  boolean includes(Closure function) {
    return function.isOwnCode() && !isNearStores(function) && !isInvolved(function);
  }
}
