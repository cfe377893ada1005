package dev.saveproof.game;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One place: its instance tree and its scripts. */
public interface Game {
  String name();

  /** The folder that holds the project or the scripts. */
  Path folder();

  /** The DataModel. */
  GameNode root();

  /** Every script in the tree, in a stable order. */
  List<Script> scripts();

  /**
   * Whether this is made of stale copies, such as a {@code legacy} folder, which are checked apart
   * from the live scripts. It borrows the live game's modules, and is not worth simulating.
   */
  default boolean isLeftover() {
    return false;
  }

  /** Whether findings in a file count for this game. They do not if it only borrows the file. */
  default boolean reportsOn(SourceFile file) {
    return true;
  }

  /**
   * The module that {@code require(path)} names, as in {@code "./x"}, {@code "@self/x"} or an
   * alias.
   */
  @Nullable Script resolve(Script from, String path);

  /**
   * The module that {@code from} most likely means by an instance of this name, where the tree has
   * nothing at the path that it wrote.
   */
  @Nullable Script moduleNamed(Script from, String name);
}
