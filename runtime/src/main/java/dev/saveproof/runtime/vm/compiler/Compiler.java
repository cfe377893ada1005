package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.Parse;
import dev.saveproof.grammar.SyntaxError;
import dev.saveproof.grammar.tree.Chunk;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Compiles one file, and holds what its functions share. */
public final class Compiler {
  /**
   * A compiled file.
   *
   * @param records the field names of each constructor that {@link Op#NEW_RECORD} runs
   */
  public record Result(Prototype main, List<List<String>> records) {}

  final Survey survey;
  final List<List<String>> records = new ArrayList<>();

  /** By local id, its register in the function that declares it. */
  final int[] registers;

  /** The lines that declare the functions to compile as if they were empty; 0 for all the file. */
  final Set<Integer> emptied;

  private final int[] lineEnds;

  private Compiler(Chunk chunk, int[] lineEnds, Set<Integer> emptied) {
    this.emptied = emptied;
    this.lineEnds = lineEnds;
    this.survey = new Survey(chunk);
    this.registers = new int[chunk.localCount()];
  }

  /** Throws {@link CompileError} for a syntax error, and for syntax that the VM cannot run. */
  public static Result compile(byte[] source, Parse parse, Set<Integer> emptied) {
    int[] lineEnds = lineEnds(source);
    SyntaxError error = parse.error();
    if (error != null) {
      byte[] message = error.message().getBytes(StandardCharsets.UTF_8);
      throw new CompileError(
          lineOf(lineEnds, error.start()), new String(message, StandardCharsets.ISO_8859_1));
    }
    Chunk chunk = Objects.requireNonNull(parse.chunk());
    Compiler compiler = new Compiler(chunk, lineEnds, emptied);
    return new Result(Statements.compile(compiler, null, chunk.main()), compiler.records);
  }

  int lineOf(int offset) {
    return lineOf(lineEnds, offset);
  }

  private static int lineOf(int[] lineEnds, int offset) {
    int found = Arrays.binarySearch(lineEnds, offset);
    return (found >= 0 ? found : ~found) + 1;
  }

  private static int[] lineEnds(byte[] source) {
    int[] ends = new int[16];
    int count = 0;
    for (int offset = 0; offset < source.length; offset++) {
      if (source[offset] == '\n') {
        if (count == ends.length) {
          ends = Arrays.copyOf(ends, 2 * count);
        }
        ends[count++] = offset;
      }
    }
    return Arrays.copyOf(ends, count);
  }
}
