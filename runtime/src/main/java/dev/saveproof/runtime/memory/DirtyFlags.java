package dev.saveproof.runtime.memory;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Slot;
import dev.saveproof.runtime.vm.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a game that a player's data has changed, in the ways that games commonly keep track. */
public final class DirtyFlags {
  private static final Pattern FLAG =
      Pattern.compile(
          "dirty|needs?_?sav|unsaved|changed|changes|modified|updated$", Pattern.CASE_INSENSITIVE);
  private static final Pattern SET =
      Pattern.compile("dirty|needs?_?sav|unsaved", Pattern.CASE_INSENSITIVE);

  private final List<Spot> flags;

  /** A player's own set lists fields. A shared one, which has no owner here, lists players. */
  private final Map<Table, @Nullable Owner> sets = new LinkedHashMap<>();

  public DirtyFlags(Memory memory) {
    flags = memory.spots(remembering(FLAG));
    Predicate<String> isSet = remembering(SET);
    for (Heap.Node node : memory.heap().nodes()) {
      for (Slot slot : node.slots) {
        if (slot.key() instanceof String name
            && slot.get() instanceof Table set
            && !set.isFrozen()
            && isSet.test(name)) {
          sets.putIfAbsent(set, node.object instanceof Table && node.isNamed ? node.owner : null);
        }
      }
    }
  }

  private static Predicate<String> remembering(Pattern pattern) {
    Map<String, Boolean> answers = new HashMap<>();
    return name -> answers.computeIfAbsent(name, unused -> pattern.matcher(name).find());
  }

  /** Raises the flags for a spot that has been changed for a player. */
  public void raise(Spot changed, Instance player) {
    User user = player.state(User.class);
    for (Spot flag : flags) {
      if (Boolean.FALSE.equals(flag.get())
          && (flag.owner() == null || flag.owner().user().equals(user))) {
        flag.set(true);
      }
    }
    sets.forEach(
        (set, owner) -> {
          if (owner == null) {
            set.set(changed.owner() == null ? player : changed.owner().key(), true);
          } else if (owner.user().equals(user)) {
            set.set(changed.name(), true);
          }
        });
  }
}
