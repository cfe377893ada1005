package dev.saveproof.game.tree;

import dev.saveproof.game.GameException;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.place.FormatException;
import dev.saveproof.game.place.Item;
import dev.saveproof.game.place.RobloxFile;
import org.jspecify.annotations.Nullable;

/**
 * A part of a place or model file that holds no scripts. It can be most of a game, and is turned
 * into instances only as far as something looks at it.
 */
interface Scenery {
  /** Null if it turns out to be unreadable. */
  @Nullable Item item();

  static Instance instanceOf(Item item) {
    Instance instance = new Instance(Names.fromLuau(item.name()), item.className());
    instance.defer(new Part(item));
    return instance;
  }

  record Part(Item item) implements Scenery {}

  record WholeModel(RobloxFile file) implements Scenery {
    @Override
    public @Nullable Item item() {
      try {
        return Saved.topOf(file.root());
      } catch (FormatException | GameException e) {
        return null;
      }
    }
  }
}
