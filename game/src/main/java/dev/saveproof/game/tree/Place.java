package dev.saveproof.game.tree;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.source.LazySource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A game whose tree is complete. */
public final class Place implements Game {
  private final String name;
  private final Path folder;
  private final Instance root;
  private final List<Script> scripts;
  private final @Nullable Set<? extends SourceFile> leftovers;
  private final StringRequires stringRequires;
  private final ModuleNames moduleNames;

  /** A game that was made for {@code leftovers} only borrows its other scripts. */
  public Place(
      String name, Path folder, Instance root, @Nullable Set<? extends SourceFile> leftovers) {
    this.name = name;
    this.folder = folder;
    this.root = root;
    this.leftovers = leftovers;
    List<Script> finished = new ArrayList<>();
    for (Instance instance : root.withSources()) {
      LazySource source = Objects.requireNonNull(instance.source());
      finished.add(instance.finishScript(source));
    }
    scripts = List.copyOf(finished);
    stringRequires = new StringRequires(root, scripts);
    moduleNames = new ModuleNames(scripts);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Path folder() {
    return folder;
  }

  @Override
  public GameNode root() {
    return root;
  }

  @Override
  public List<Script> scripts() {
    return scripts;
  }

  @Override
  public boolean isLeftover() {
    return leftovers != null;
  }

  @Override
  public boolean reportsOn(SourceFile file) {
    return leftovers == null || leftovers.contains(file);
  }

  @Override
  public @Nullable Script resolve(Script from, String path) {
    return stringRequires.resolve(from, path);
  }

  @Override
  public @Nullable Script moduleNamed(Script from, String moduleName) {
    return moduleNames.nearest(from, moduleName);
  }

  @Override
  public String toString() {
    return name;
  }
}
