package dev.saveproof.game;

import static dev.saveproof.game.Folder.SCRIPT;
import static dev.saveproof.game.Thing.script;
import static dev.saveproof.game.Thing.service;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BadPlaceFileTest {
  private static final Thing MAIN = script("Script", "Main", SCRIPT);

  @TempDir Path folder;

  private void assertRefused(byte[] bytes, String cause) throws IOException {
    assertRefused(Files.write(folder.resolve("Game.rbxl"), bytes), cause);
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> GameLoader.load(file))
        .isInstanceOf(GameException.class)
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @EnumSource
  void aFileCutAnywhereIsRefused(Studio studio) throws IOException {
    byte[] whole = studio.bytesOf(MAIN);
    for (int length = "<roblox".length(); length < whole.length; length += 3) {
      assertRefused(Arrays.copyOf(whole, length), "is cut short");
    }
  }

  @Test
  void otherFilesAreNamedForWhatTheyAre() throws IOException {
    assertRefused("<html></html>".getBytes(UTF_8), "not in Roblox's binary or XML format");
    assertRefused("version https://git-lfs.github.com/spec/v1".getBytes(UTF_8), "git lfs pull");
    assertRefused(Studio.LZ4.bytesOf(service("Workspace")), "holds no scripts");
    String binary = new String(Studio.LZ4.bytesOf(MAIN), ISO_8859_1);
    assertRefused(binary.replace("\r\n", "\n").getBytes(ISO_8859_1), "treating it as text");
  }

  @Test
  void entitiesAreNeverResolved() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "hidden");
    String place = new String(Studio.XML.bytesOf(MAIN), UTF_8).replace(">Main<", ">&secret;<");
    String declaration = "<!DOCTYPE roblox [<!ENTITY secret SYSTEM '" + secret.toUri() + "'>]>";

    assertRefused((declaration + place).getBytes(UTF_8), "declares a document type");
    assertRefused(place.getBytes(UTF_8), "uses an unknown entity, at line 5");
  }

  @ParameterizedTest
  @EnumSource(names = {"LZ4", "ZSTD"})
  void aLengthIsNotTakenOnTrust(Studio studio) throws IOException {
    byte[] packed = studio.pack(new byte[100]);
    for (int claim : new int[] {101, 1_000_000_000}) {
      assertRefused(Studio.header().chunk("INST", packed, claim).end(), "not as long as it claims");
    }
    byte[] garbled = Arrays.copyOf(packed, packed.length - 2);
    assertRefused(Studio.header().chunk("INST", garbled, 100).end(), "does not unpack");
  }

  @Test
  void aGigabyteIsRefusedBeforeAnythingIsUnpacked() throws IOException {
    Studio.Bytes file = Studio.header().chunk("INST", new byte[1], 600 << 20);
    assertRefused(file.chunk("PROP", new byte[1], 600 << 20).end(), "limit of 1 GB");
  }

  @Test
  void countsAreCheckedAgainstTheData() throws IOException {
    for (int count : new int[] {1000, -1}) {
      byte[] data =
          new Studio.Bytes()
              .number(0, 4)
              .string("Part")
              .number(0, 1)
              .number(count, 4)
              .toByteArray();
      assertRefused(
          Studio.header().chunk("INST", Studio.LZ4.pack(data), data.length).end(),
          count > 0 ? "past the end of its data" : "2,000,000 instances");
    }
  }

  @Test
  void anInstanceThatIsItsOwnParentIsRefused() throws IOException {
    byte[] bytes = Studio.PLAIN.bytesOf(MAIN);
    int lastByteOfParent = bytes.length - new Studio.Bytes().end().length - 1;
    bytes[lastByteOfParent] = 0;
    assertRefused(bytes, "no place in the tree");
  }

  @ParameterizedTest
  @EnumSource(names = {"XML", "LZ4"})
  void nestingHasALimit(Studio studio) throws IOException {
    Thing thing = MAIN;
    for (int depth = 1; depth < 1000; depth++) {
      thing = new Thing("Folder", "F", thing);
    }
    assertThat(GameLoader.load(studio.save(folder.resolve("Deep.rbxm"), thing)).files()).hasSize(1);
    assertRefused(studio.bytesOf(new Thing("Folder", "F", thing)), "1,000 levels");
  }

  @Test
  void aBadModelInAGameIsListedWithItsCause() throws IOException {
    new Folder().serverProject().modules("src/Data.luau").writeTo(folder);
    Files.write(folder.resolve("src/Shop.rbxm"), Arrays.copyOf(Studio.LZ4.bytesOf(MAIN), 60));

    assertThat(GameLoader.load(folder).unread())
        .singleElement()
        .satisfies(item -> assertThat(item.reason()).startsWith("cut short"));
  }
}
