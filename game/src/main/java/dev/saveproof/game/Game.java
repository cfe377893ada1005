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
