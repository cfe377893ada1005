package dev.saveproof.game.source;

import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names by which packages and tests are known. */
public final class Conventions {
  private static final List<String> TEST_ENDINGS =
      List.of(".spec", ".test", "_spec", ".story", ".stories", ".storybook", ".bench");

  private Conventions() {}

  /** Whether a folder holds other people's packages. */
  public static boolean isPackageFolder(Entry folder) {
    return switch (Names.lowerCase(folder.name())) {
      case "_index", ".pesde", "node_modules", "submodules" -> true;
      case "roblox_packages", "roblox_server_packages", "luau_packages", "lune_packages" -> true;
      case "thirdparty", "third_party", "third-party", "3rdparty" -> true;
      // Admin suites, as they are named when inserted from the Toolbox.
      case "hd admin", "hdadmin", "kohl's admin infinite", "basic admin essentials 2.0" -> true;
      // Some games keep their own modules in a folder of this name.
      case "packages", "serverpackages", "devpackages" -> folder.child("_Index") != null;
      // With a capital or a script of its own, it is as likely to be a shopkeeper.
      case "vendor" -> folder.name().equals("vendor") && Names.initScriptOf(folder) == null;
      default -> false;
    };
  }

  /** The command that installs packages into a folder of this name, if there is one. */
  public static @Nullable String commandThatFills(String folder) {
    return switch (folder) {
      case "Packages", "ServerPackages", "DevPackages" -> "wally install";
      case "roblox_packages", "roblox_server_packages", "luau_packages" -> "pesde install";
      case "node_modules" -> "npm install";
      default -> null;
    };
  }

  /** The library that a project of this name would be the home of, if any. */
  public static @Nullable String libraryCalled(String projectName) {
    return Libraries.called(projectName);
  }

  /** Whether a folder's name leaves no doubt that it holds tests. */
  static boolean isTestFolder(Entry folder) {
    return switch (Names.lowerCase(folder.name())) {
      case "tests", "__tests__", "__mocks__", "__snapshots__", "unittests" -> true;
      default -> false;
    };
  }

  /** Whether a folder holds tests if it lies outside the game. Inside, it may be a scratch area. */
  public static boolean mayBeTestFolder(Entry folder) {
    return switch (Names.lowerCase(folder.name())) {
      case "test", "testing", "spec", "specs", "mocks", "benchmarks" -> true;
      default -> isTestFolder(folder);
    };
  }

  static boolean isTestFile(String name) {
    String stem = Names.stem(name);
    if (stem.endsWith(".server") || stem.endsWith(".client")) {
      stem = Names.stem(stem);
    }
    for (String ending : TEST_ENDINGS) {
      if (stem.endsWith(ending)) {
        return true;
      }
    }
    return stem.equals("jest.config");
  }

  /** Whether one of a name's words is "test" or the like. */
  public static boolean mentionsTests(String name) {
    for (String word : Names.words(name)) {
      if (List.of("test", "tests", "testing", "testez", "spec", "specs", "jest").contains(word)) {
        return true;
      }
    }
    return false;
  }
}
