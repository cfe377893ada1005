package dev.saveproof.runtime.memory;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.Table;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Guesses the arguments of a call from the names of the parameters. */
final class Guesses {
  private static final Set<String> PLAYERS = Words.vocabulary("player plr p user client who");
  private static final Set<String> IDS = Words.vocabulary("userid uid playerid id");
  private static final Set<String> NAMES =
      Words.vocabulary(
          "key field stat name currency path type kind index prop property attribute resource");
  private static final Set<String> TABLES =
      Words.vocabulary("data profile session record save state stats");
  private static final Set<String> FUNCTIONS =
      Words.vocabulary("callback fn func f transform updater mutator cb");
  private static final Set<String> VALUES = Words.vocabulary("value val new v amount");
  private static final Set<String> AMOUNTS = Words.vocabulary("amount count delta n quantity self");
  private static final HostFunction IDENTITY = new HostFunction("", args -> args.get(0));

  private Guesses() {}

  static @Nullable Object[] arguments(
      Move move, Closure function, Instance player, @Nullable Table receiver, @Nullable Spot aim) {
    List<String> parameters = function.parameterNames();
    @Nullable Object[] arguments = new Object[Math.max(1, parameters.size())];
    for (int i = 0; i < parameters.size(); i++) {
      boolean isSelf = i == 0 && parameters.get(i).equals("self");
      arguments[i] = isSelf ? receiver : guess(move, parameters.get(i), player, aim);
    }
    if (move.word() != null) {
      arguments[wordParameter(move, function)] = move.word();
    }
    if (move.trigger() == Move.Trigger.PLAYER) {
      arguments[0] = player;
    } else if (move.trigger() == Move.Trigger.TOUCH) {
      arguments[0] =
          player.stored("Character") instanceof Instance character
              ? character.stored("PrimaryPart")
              : null;
    }
    return arguments;
  }

  static boolean takesWord(Move move, Closure function) {
    return wordParameter(move, function) < function.parameterCount();
  }

  /** The first parameter that stands neither for the player nor for an amount. */
  private static int wordParameter(Move move, Closure function) {
    List<String> parameters = function.parameterNames();
    int index = move.trigger() == Move.Trigger.SCRIPT ? 0 : 1;
    while (index < parameters.size()
        && (Words.hasAny(parameters.get(index), PLAYERS)
            || Words.hasAny(parameters.get(index), AMOUNTS))) {
      index++;
    }
    return index;
  }

  private static @Nullable Object guess(
      Move move, String parameter, Instance player, @Nullable Spot aim) {
    List<String> words = Words.of(parameter);
    String last = words.isEmpty() ? "" : words.get(words.size() - 1);
    if (IDS.contains(String.join("", words))) {
      return player.state(User.class).id();
    } else if (PLAYERS.contains(last)) {
      return player;
    } else if (FUNCTIONS.contains(last)) {
      return IDENTITY;
    } else if (aim == null) {
      return 1.0;
    } else if (NAMES.contains(last)) {
      return aim.name();
    } else if (TABLES.contains(last) && aim.holder() instanceof Table table) {
      return table;
    }
    boolean replaces =
        Words.hasAny(move.name(), Set.of("set"))
            || (Words.hasAny(parameter, VALUES)
                && !last.equals("amount")
                && Words.hasAny(move.name(), Set.of("update")));
    return replaces && aim.get() instanceof Double now ? now + 1 : 1.0;
  }
}
