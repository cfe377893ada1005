package dev.saveproof.game.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the fuzzers' seeds, and the inputs with which they once found a fault. */
class KeptInputsTest {
  @TestFactory
  Stream<DynamicTest> parser() throws URISyntaxException {
    return inputsOf("Parser", ParserFuzzer::fuzzerTestOneInput);
  }

  @TestFactory
  Stream<DynamicTest> place() throws URISyntaxException {
    return inputsOf("Place", PlaceFuzzer::fuzzerTestOneInput);
  }

  private Stream<DynamicTest> inputsOf(String name, Consumer<byte[]> target)
      throws URISyntaxException {
    File[] files = new File(getClass().getResource(name).toURI()).listFiles();
    assertThat(files).isNotEmpty();
    return Stream.of(files)
        .map(
            file ->
                dynamicTest(
                    file.getName(), () -> target.accept(Files.readAllBytes(file.toPath()))));
  }
}
