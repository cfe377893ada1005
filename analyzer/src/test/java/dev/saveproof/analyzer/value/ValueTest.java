package dev.saveproof.analyzer.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValueTest {
  private static Value numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Value::of).reduce(Value.NONE, Value::or);
  }

  @Test
  void eitherHasEachAtomOnceInTheOrderMet() {
    Value both = numbers(1, 3).or(Value.NIL).or(Value.NIL.or(numbers(2, 4)).marked(4));
    assertThat(both.atoms())
        .containsExactly(new Atom.Num(1), new Atom.Num(2), Atom.Basic.NIL, new Atom.Num(3));
    assertThat(both.marks()).isEqualTo(4);
  }

  @Test
  void whatDoesNotFitMakesItVagueButNilAlwaysFits() {
    Value both = numbers(0, 10).or(numbers(10, 20).or(Value.NIL));
    assertThat(both.atoms()).hasSize(18).endsWith(Atom.Basic.SOME, Atom.Basic.NIL);
    assertThat(numbers(0, 16).or(numbers(3, 9)).isVague()).isFalse();
  }

  @Test
  void theTruthyPartDropsNilAndFalse() {
    assertThat(Value.UNKNOWN.or(Value.of(1)).truthy().atoms())
        .containsExactly(Atom.Basic.SOME, new Atom.Num(1));
  }
}
