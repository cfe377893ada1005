package dev.saveproof.runtime.explain;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.vm.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns call stacks into the lines that a user wants to see. */
public final class Positions {
  private Positions() {}

  /** The innermost line of the game's own code, or else the innermost line that has a file. */
  public static @Nullable SourcePosition of(Collection<Location> stack) {
    List<SourcePosition> all = all(stack);
    return all.stream()
        .filter(position -> position.file().ownership() == SourceFile.Ownership.OWN)
        .findFirst()
        .orElse(all.isEmpty() ? null : all.get(0));
  }

  static List<SourcePosition> all(Collection<Location> lines) {
    List<SourcePosition> positions = new ArrayList<>();
    for (Location line : lines) {
      SourceFile file = line.program().file();
      if (file != null) {
        positions.add(new SourcePosition(file, line.line()));
      }
    }
    return positions;
  }
}
