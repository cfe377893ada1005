package dev.saveproof.runtime.vm;

import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.Parse;
import dev.saveproof.runtime.vm.compiler.CompileError;
import dev.saveproof.runtime.vm.compiler.Compiler;
import dev.saveproof.runtime.vm.compiler.Prototype;
import org.jspecify.annotations.Nullable;

/** A compiled script. Immutable: compile once, and {@link Vm#load} it into any number of VMs. */
public final class Program {
  private final String name;
  private final @Nullable SourceFile file;
  final Prototype main;

  private Program(String name, @Nullable SourceFile file, byte[] source, Parse parse) {
    this.name = name;
    this.file = file;
    try {
      this.main = Compiler.compile(source, parse);
    } catch (CompileError error) {
      Location location = new Location(this, error.line());
      LuauError failure = LuauError.of(Location.prefix(location) + error.getMessage());
      failure.location = location;
      throw failure;
    }
  }

  /**
   * Compiles a game's script.
   *
   * @param name the Luau string that error messages and {@code debug.info} call it
   * @throws LuauError with its location, if the script is not valid Luau
   */
  public static Program compile(SourceFile file, String name) {
    return new Program(name, file, file.bytes(), file.parse());
  }

  /** Compiles source that has no file, and otherwise does the same. */
  public static Program compile(byte[] source, String name) {
    return new Program(name, null, source, Compiler.parse(source));
  }

  public String name() {
    return name;
  }

  public @Nullable SourceFile file() {
    return file;
  }
}
