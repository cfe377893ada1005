package dev.saveproof.runtime.vm;

import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.Luau;
import dev.saveproof.grammar.Parse;
import dev.saveproof.runtime.vm.compiler.CompileError;
import dev.saveproof.runtime.vm.compiler.Compiler;
import dev.saveproof.runtime.vm.compiler.Prototype;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A compiled script. Immutable: compile once, and {@link Vm#load} it into any number of VMs. */
public final class Program {
  private final String name;
  private final @Nullable SourceFile file;
  final Prototype main;
  final RecordLayout[] records;

  /** Roughly how many bytes it takes. */
  final long size;

  private Program(
      String name, @Nullable SourceFile file, byte[] source, Parse parse, Set<Integer> emptied) {
    this.name = name;
    this.file = file;
    this.size = Sizes.CODE_PER_SOURCE_BYTE * source.length;
    Compiler.Result compiled;
    try {
      compiled = Compiler.compile(source, parse, emptied);
    } catch (CompileError error) {
      Location location = new Location(this, error.line());
      LuauError failure = LuauError.of(Location.prefix(location) + error.getMessage());
      failure.location = location;
      throw failure;
    }
    this.main = compiled.main();
    this.records = new RecordLayout[compiled.records().size()];
    Vm workshop = new Vm(new SilentHost(), Limits.DEFAULT, 0);
    Map<List<String>, RecordLayout> distinct = new HashMap<>();
    for (int i = 0; i < records.length; i++) {
      records[i] =
          distinct.computeIfAbsent(
              compiled.records().get(i), names -> new RecordLayout(workshop, names));
    }
  }

  /**
   * Compiles a game's script.
   *
   * @param name the Luau string that error messages and {@code debug.info} call it
   * @param source the file's text, or another with the same lines
   * @param emptied the lines that declare functions which are to do nothing
   * @throws LuauError with its location, if the script is not valid Luau
   */
  public static Program compile(SourceFile file, String name, byte[] source, Set<Integer> emptied) {
    Parse parse = Arrays.equals(source, file.bytes()) ? file.parse() : Luau.parse(source);
    return new Program(name, file, source, parse, emptied);
  }

  /** Compiles source that has no file, and otherwise does the same. */
  public static Program compile(byte[] source, String name) {
    return new Program(name, null, source, Luau.parse(source), Set.of());
  }

  public String name() {
    return name;
  }

  public @Nullable SourceFile file() {
    return file;
  }
}
