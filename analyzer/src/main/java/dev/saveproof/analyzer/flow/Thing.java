package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.game.GameNode;
import org.jspecify.annotations.Nullable;

/** Something that an expression can be. Each is made once, and compared by identity. */
public sealed interface Thing
    permits TableThing,
        FunctionThing,
        Thing.Store,
        Thing.Pages,
        Thing.RequestMethod,
        Thing.Made,
        Thing.Place,
        Thing.Engine,
        Thing.Standard,
        Thing.External,
        Thing.Text {
  /** Whether it is followed forwards to all its uses, and not only sought backwards from one. */
  default boolean isTracked() {
    return false;
  }

  /** A data store, by the call that opens it; none when only a type annotation says so. */
  record Store(@Nullable Site opening) implements Thing {
    @Override
    public boolean isTracked() {
      return true;
    }
  }

  /** The pages of a listing or a sorted read. */
  record Pages() implements Thing {
    @Override
    public boolean isTracked() {
      return true;
    }
  }

  /** A request as a value, as in {@code pcall(store.GetAsync, store, key)}. */
  record RequestMethod(Operation operation) implements Thing {
    @Override
    public boolean isTracked() {
      return true;
    }
  }

  /** An instance or a signal that a script creates. */
  record Made(Site site) implements Thing {
    @Override
    public boolean isTracked() {
      return true;
    }
  }

  /** An instance of the game's tree. */
  record Place(GameNode node) implements Thing {}

  /** Any other engine object, known only by the name that it was reached under. */
  record Engine(String name) implements Thing {}

  /** A function or library of the standard library, such as {@code task.wait} or {@code task}. */
  record Standard(String name) implements Thing {}

  /**
   * Something from a module that is not analysed: a described library, or code that is missing.
   *
   * @param member the name that it was last reached under
   */
  record External(@Nullable Library library, String module, String member) implements Thing {}

  record Text(String value) implements Thing {}
}
