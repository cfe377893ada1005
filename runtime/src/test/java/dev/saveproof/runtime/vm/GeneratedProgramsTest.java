package dev.saveproof.runtime.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs generated programs here and on Luau's own interpreter. docs/vm.md has the command. */
class GeneratedProgramsTest {
  private static final String NAME = "./programs.luau";

  @Test
  @EnabledIfSystemProperty(named = "luau", matches = ".+")
  void printWhatLuauPrints(@TempDir Path folder) throws Exception {
    List<String> programs = generate(Long.getLong("seed", 1), Integer.getInteger("programs", 5000));
    byte[] script = script(programs);
    Files.write(folder.resolve(NAME), script);
    Process luau =
        new ProcessBuilder(System.getProperty("luau"), NAME)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String printed = new String(luau.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(luau.waitFor()).as(printed.substring(Math.max(0, printed.length() - 500))).isZero();

    List<String> expected = byProgram(printed);
    List<String> actual = byProgram(run(script));
    assertThat(expected).hasSameSizeAs(programs);
    int differing = 0;
    for (int i = 0; i < programs.size(); i++) {
      if (!actual.get(i).equals(expected.get(i))) {
        differing++;
        System.out.println(programs.get(i) + firstDifference(expected.get(i), actual.get(i)));
      }
    }
    System.out.println(programs.size() + " programs ran, and " + differing + " differed");
    assertThat(differing).isZero();
  }

  private static List<String> generate(long seed, int count) throws IOException {
    ProgramGenerator generator = new ProgramGenerator(seed);
    List<String> programs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      programs.add(generator.next(i));
    }
    return programs;
  }

  private static byte[] script(List<String> programs) throws IOException {
    return (ProgramGenerator.resource("prelude.luau") + String.join("", programs)).getBytes(UTF_8);
  }

  private static String run(byte[] script) {
    return new TestHost(new Limits(Long.MAX_VALUE / 2, 1L << 30), 1)
        .run(Program.compile(script, NAME));
  }

  /** What each program printed, without addresses. */
  private static List<String> byProgram(String printed) {
    String plain = printed.replace("\r\n", "\n").replaceAll("0x\\p{XDigit}{16}", "0x");
    return List.of(plain.split("(?m)(?=^program \\d+$)"));
  }

  private static String firstDifference(String expected, String actual) {
    String[] theirs = (expected + "(the end)").split("\n");
    String[] ours = (actual + "(the end)").split("\n");
    int line = Arrays.mismatch(theirs, ours);
    return "line " + line + "\nLuau: " + theirs[line] + "\nhere: " + ours[line] + "\n";
  }
}
