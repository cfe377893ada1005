package dev.saveproof.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.Checker;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.RuleCatalogue;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShapeTest {
  @ParameterizedTest
  @EnumSource
  void eachShapeHoldsTheFault(Shape shape) {
    Workspace game = GameLoader.inMemory(shape.files(shape.baseSize / 10));
    assertThat(
            new Checker(RuleCatalogue.all(), CheckOptions.DEFAULT)
                .check(List.of(game))
                .diagnostics())
        .extracting(found -> found.rule().id())
        .contains(Shape.FAULT)
        .doesNotContain("syntax-error");
  }
}
