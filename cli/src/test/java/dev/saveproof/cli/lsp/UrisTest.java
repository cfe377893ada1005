package dev.saveproof.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrisTest {
  @ParameterizedTest
  @CsvSource({
    "file:///c%3A/My%20Game/a+b.luau, true, C:\\My Game\\a+b.luau",
    "file:///C:/%C3%A9/[x] y.luau, true, C:\\é\\[x] y.luau",
    "file://c:/a.luau, true, C:\\a.luau",
    "file:/d:, true, D:\\",
    "file://wsl.localhost/Ubuntu/a.luau, true, \\\\wsl.localhost\\Ubuntu\\a.luau",
    "file:///c%3a/100%25%23.luau, false, /c:/100%#.luau",
    "FILE://localhost/a.luau, false, /a.luau"
  })
  void readsWhatEditorsSend(String uri, boolean windows, String name) {
    assertThat(Uris.name(uri, windows)).contains(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"untitled:Untitled-1", "git:/a.luau?ref", "file:///%zz", "file:///a%00"})
  void passesOverWhatIsNoFile(String uri) {
    assertThat(Uris.path(uri)).isEmpty();
  }
}
