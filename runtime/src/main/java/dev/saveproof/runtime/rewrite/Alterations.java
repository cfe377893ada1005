package dev.saveproof.runtime.rewrite;

import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.runtime.verify.Passage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a file runs otherwise than it is written.
 *
 * @param emptied the lines that declare functions which do nothing; 0 for all the file
 * @param shielded the lines whose statements may fail without ending their thread
 * @param aims the lines to which each function that has one heads straight, the foremost first
 */
public record Alterations(Set<Integer> emptied, Set<Integer> shielded, List<Integer> aims) {
  public static final Alterations NONE = new Alterations(Set.of(), Set.of(), List.of());

  public Alterations emptying(int line) {
    return new Alterations(with(emptied, line), shielded, aims);
  }

  public Alterations shielding(int line) {
    return new Alterations(emptied, with(shielded, line), aims);
  }

  public Alterations aiming(List<Integer> lines) {
    return new Alterations(emptied, shielded, List.copyOf(lines));
  }

  private static Set<Integer> with(Set<Integer> lines, int line) {
    Set<Integer> all = new HashSet<>(lines);
    all.add(line);
    return all;
  }

  /** Whether the statement at a line can fail alone, and leave the way through its function. */
  public static boolean canShield(SourceFile file, int line) {
    Chunk chunk = file.parse().chunk();
    return chunk != null && new Shields(new Insertions(file), chunk).at(line);
  }

  /** The innermost function around a line; null at the top level. */
  public static @Nullable Passage functionAround(SourceFile file, int line) {
    Chunk chunk = file.parse().chunk();
    Expr.Function found =
        chunk == null
            ? null
            : Parts.functionAround(chunk.main().body(), new Insertions(file), line);
    return found == null
        ? null
        : new Passage(file, file.lineOf(found.start()), file.lineOf(found.end() - 1));
  }

  /** The text to compile. */
  public byte[] applyTo(SourceFile file) {
    Chunk chunk = shielded.isEmpty() && aims.isEmpty() ? null : file.parse().chunk();
    if (chunk == null) {
      return file.bytes();
    }
    Insertions text = new Insertions(file);
    Shields shields = new Shields(text, chunk);
    new Steering(text, shields, aims).through(chunk.main());
    shielded.stream().sorted().forEach(shields::at);
    return text.result();
  }
}
