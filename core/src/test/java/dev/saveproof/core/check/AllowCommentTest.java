package dev.saveproof.core.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.fixes.Edit;
import dev.saveproof.game.GameLoader;
import dev.saveproof.rules.RuleCatalogue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllowCommentTest {
  private static final String STORE =
      "local s = game:GetService('DataStoreService'):GetDataStore('News')\n";
  private static final String ALLOW = "saveproof: allow(unprotected-call)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- ALLOW why\ns:GetAsync('a')",
        "s:GetAsync('a') -- ALLOW",
        "s:GetAsync(\n'a'\n); -- ALLOW",
        "--ALLOW\r\n\r\n-- More words.\r\ns:GetAsync('a')",
        "--[=[ ALLOW\n café ]=] s:GetAsync('a')",
        "-- ALLOW\nif s then\n s:GetAsync('a')\n s:GetAsync('b')\nend",
        "task.spawn(function() -- ALLOW\n s:GetAsync('a')\nend)",
        "local t = {\n -- ALLOW\n a = s:GetAsync('a'),\n}",
        "--- Saveproof : allow( \"unprotected-call\", )\ns:GetAsync('a')"
      })
  void aCommentSilencesItsStatementAndNoOther(String code) {
    String source =
        STORE + "s:GetAsync('x')\n" + code.replace("ALLOW", ALLOW) + "\ns:GetAsync('y')";
    CheckResult result = check(Map.of("A.server.luau", source));
    assertThat(result.diagnostics())
        .extracting(found -> found.span().line())
        .containsExactly(2, (int) source.lines().count());
    assertThat(result.withheld().allowed()).isPositive();
  }

  @Test
  void aCommentAtTheEndOfABlockOrInAStringSilencesNothing() {
    String source = STORE + "do\n-- ALLOW\nend\nprint('-- ALLOW')\ns:GetAsync('a')";
    assertThat(check(Map.of("A.server.luau", source.replace("ALLOW", ALLOW))).diagnostics())
        .extracting(found -> found.rule().id())
        .containsExactly("unprotected-call", "unused-suppression");
  }

  @Test
  void aSharedFileKeepsTheCommentThatOnePlaceNeeds() {
    String place =
        """
        {"tree": {"ServerScriptService": {"Own": {"$path": "%s"}, "News": {"$path": "News.luau"}}}}
        """;
    CheckResult result =
        check(
            Map.of(
                "a.project.json",
                place.formatted("A.server.luau"),
                "b.project.json",
                place.formatted("B.server.luau"),
                "A.server.luau",
                "require(script.Parent.News)()",
                "B.server.luau",
                "pcall(require(script.Parent.News))",
                "News.luau",
                STORE + "return function()\n s:GetAsync('a') -- " + ALLOW + "\nend"));
    assertThat(result.diagnostics()).isEmpty();
    assertThat(result.withheld().allowed()).isOne();
  }

  @Test
  void theEditFollowsTheFilesStyle() {
    assertThat(
            allowed(
                STORE.replace("\n", "\r\n") + "do\r\n\tprint(1,\r\n\t\ts:GetAsync('a'))\r\nend"))
        .endsWith("do\r\n\t-- " + ALLOW + "\r\n\tprint(1,\r\n\t\ts:GetAsync('a'))\r\nend");
    assertThat(allowed("\uFEFFgame:GetService('DataStoreService'):GetDataStore('N'):GetAsync('a')"))
        .startsWith("\uFEFF-- " + ALLOW + "\ngame:");
    assertThat(allowed(STORE + "print([[\n]]) s:GetAsync('a')"))
        .endsWith("print([[\n]]) --[[ " + ALLOW + " ]] s:GetAsync('a')");
  }

  @Test
  void aFileThatDoesNotParseHasNoEdit() {
    Diagnostic broken = check(Map.of("A.server.luau", "local = 1")).diagnostics().get(0);
    assertThat(AllowComment.silencing(broken)).isNull();
  }

  /** Applies the edit, and asserts that it works. */
  private static String allowed(String source) {
    Diagnostic found = check(Map.of("A.server.luau", source)).diagnostics().get(0);
    byte[] edited = Edit.apply(List.of(AllowComment.silencing(found))).get(found.span().file());
    assertThat(check(Map.of("A.server.luau", new String(edited, UTF_8))).diagnostics()).isEmpty();
    return new String(edited, UTF_8);
  }

  private static CheckResult check(Map<String, String> files) {
    return new Checker(
            Stream.of("unprotected-call", "unused-suppression", "syntax-error")
                .map(RuleCatalogue::find)
                .toList(),
            CheckOptions.DEFAULT)
        .check(List.of(GameLoader.inMemory(files)));
  }
}
