package dev.saveproof.grammar;

import static dev.saveproof.grammar.Trees.all;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class InvariantTest {
  static List<String> valid() throws IOException {
    return Trees.samples("valid.txt");
  }

  @ParameterizedTest
  @MethodSource("valid")
  void everyFormParsesToAWellFormedTree(String source) {
    assertWellFormed(Trees.chunk(source));
  }

  @Test
  void damagedSourceGivesAWellFormedTreeOrAPrintableError() throws IOException {
    for (byte[] source : mutants()) {
      Parse parse = Luau.parse(source);
      SyntaxError error = parse.error();
      if (error == null) {
        assertWellFormed(parse.chunk());
      } else {
        String shown = new String(source, UTF_8);
        assertThat(error.end()).as(shown).isBetween(error.start() + 1, source.length);
        assertThat(error.message()).as(shown).matches("[ -~]+");
      }
    }
  }

  @Test
  void threadsDoNotDisturbEachOther() throws IOException {
    List<byte[]> sources = mutants();
    assertThat(sources.parallelStream().map(Luau::parse).toList())
        .isEqualTo(sources.stream().map(Luau::parse).toList());
  }

  private static List<byte[]> mutants() throws IOException {
    Random random = new Random(1);
    List<byte[]> mutants = new ArrayList<>();
    for (String sample : valid()) {
      for (int i = 0; i < 300; i++) {
        byte[] source = sample.getBytes(UTF_8);
        source[random.nextInt(source.length)] =
            i % 4 == 0 ? (byte) random.nextInt() : source[random.nextInt(source.length)];
        mutants.add(source);
      }
      for (int length = 0; length < sample.length(); length++) {
        mutants.add(sample.substring(0, length).getBytes(UTF_8));
      }
    }
    return mutants;
  }

  /** Ids are dense, and each node lies within its parent. */
  private static void assertWellFormed(Chunk chunk) {
    List<Node> nodes = all(chunk.main(), Node.class);
    assertThat(nodes.stream().mapToInt(Node::id).sorted().toArray())
        .isEqualTo(IntStream.range(0, chunk.nodeCount()).toArray());
    assertThat(
            all(chunk.main(), Local.class).stream()
                .distinct()
                .mapToInt(Local::id)
                .sorted()
                .toArray())
        .isEqualTo(IntStream.range(0, chunk.localCount()).toArray());
    for (Node parent : nodes) {
      assertThat(all(parent, Node.class))
          .allMatch(child -> parent.start() <= child.start() && child.end() <= parent.end());
    }
  }
}
