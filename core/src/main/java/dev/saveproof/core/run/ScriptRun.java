package dev.saveproof.core.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Workers;
import dev.saveproof.runtime.vm.Host;
import dev.saveproof.runtime.vm.LimitExceeded;
import dev.saveproof.runtime.vm.Limits;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Outcome;
import dev.saveproof.runtime.vm.Program;
import dev.saveproof.runtime.vm.StackFrame;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import dev.saveproof.runtime.vm.library.PlainScript;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One run of a file. */
public final class ScriptRun implements Host {
  private static final int MAX_SCRIPT_BYTES = 16 << 20;
  private static final long MAX_MEMORY_BYTES = 256L << 20;
  private static final int MAX_FRAMES_SHOWN = 20;
  private static final long SEED = 1;

  private final Consumer<byte[]> printed;
  private final long startNanos = System.nanoTime();
  private final List<String> failure = new ArrayList<>();

  private ScriptRun(Consumer<byte[]> printed) {
    this.printed = printed;
  }

  /** Returns the lines of the error that ended the script, or none. */
  public static List<String> run(Path file, long maxSteps, Consumer<byte[]> printed) {
    ScriptRun run = new ScriptRun(printed);
    byte[] source = read(file);
    Runnable task = () -> run.execute(source, file.getFileName().toString(), maxSteps);
    Workers.runAll("running " + file, List.of(task));
    return List.copyOf(run.failure);
  }

  private static byte[] read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new SaveproofException(
          file + (Files.exists(file) ? " is not a file" : ": no such file"));
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] source = in.readNBytes(MAX_SCRIPT_BYTES + 1);
      if (source.length > MAX_SCRIPT_BYTES) {
        throw new SaveproofException(file + " is over the limit of 16 MB for a script");
      }
      return source;
    } catch (IOException e) {
      throw SaveproofException.cannot("read " + file, e);
    }
  }

  private void execute(byte[] source, String name, long maxSteps) {
    Program program;
    try {
      program = Program.compile(source, Values.fromText(name));
    } catch (LuauError invalid) {
      fail(invalid);
      return;
    }
    Vm vm = new Vm(this, new Limits(maxSteps, MAX_MEMORY_BYTES), SEED);
    Outcome outcome = PlainScript.start(vm, program).resume();
    if (outcome instanceof Outcome.Failed failed) {
      fail(failed.error());
    } else if (outcome instanceof Outcome.Yielded) {
      failure.add(name + ": the script yielded, and nothing can resume it");
    } else if (outcome instanceof Outcome.Stopped stopped) {
      LimitExceeded limit = stopped.limit();
      boolean steps = limit.kind() == LimitExceeded.Kind.STEPS;
      throw new SaveproofException(
          Values.toText(String.valueOf(limit.getMessage()))
              + (steps ? "; --max-steps raises the limit" : ""),
          limit);
    }
  }

  private void fail(LuauError error) {
    failure.addAll(List.of(Values.toText(error.getMessage()).split("\n", -1)));
    List<StackFrame> frames = error.stack().stream().filter(f -> f.location() != null).toList();
    for (StackFrame frame : frames.subList(0, Math.min(MAX_FRAMES_SHOWN, frames.size()))) {
      String function = frame.function().name();
      failure.add(
          Values.toText(
              "  at " + frame.location() + (function.isEmpty() ? "" : " in " + function)));
    }
    if (frames.size() > MAX_FRAMES_SHOWN) {
      failure.add("  and more calls");
    }
  }

  @Override
  public void print(String line) {
    printed.accept(line.getBytes(ISO_8859_1));
  }

  @Override
  public double unixTime() {
    return System.currentTimeMillis() / 1e3;
  }

  @Override
  public double clock() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  @Override
  public boolean clearsWeakTables() {
    return true;
  }
}
