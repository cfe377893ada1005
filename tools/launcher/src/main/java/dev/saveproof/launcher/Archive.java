package dev.saveproof.launcher;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.spi.ToolProvider;

/**
 * Builds a zip of saveproof for this platform, with a Java runtime of its own.
 *
 * <p>The program is linked into the runtime as a module. A class archive of such classes, unlike
 * one of a jar's, stays valid wherever the folder is unpacked.
 */
public final class Archive {
  private static final String MODULE = "dev.saveproof";

  /** Open and exported, because the language server's library reflects on its own classes. */
  private static final String DESCRIPTOR =
      "open module " + MODULE + " { requires java.logging; requires jdk.unsupported; }";

  private final Path root;
  private final Path work;
  private final Path home;

  private Archive(Path root) {
    this.root = root;
    work = root.resolve("target/archive");
    home = work.resolve("saveproof");
  }

  /** Takes the repository's folder, in which the command line's jar is built, and the version. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path root = Path.of(args[0]).toRealPath();
    Path zip = root.resolve("target/saveproof-" + args[1] + "-" + platform() + ".zip");
    new Archive(root).build(zip);
    System.out.println("saveproof: wrote " + zip);
  }

  private static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ", -1)[0];
    return system.replace("mac", "macos")
        + "-"
        + System.getProperty("os.arch").replace("amd64", "x64").replace("x86_64", "x64");
  }

  private void build(Path zip) throws IOException, InterruptedException {
    Prepare.delete(work);
    Files.createDirectories(home.resolve("options"));
    Path jar = root.resolve("cli/target/saveproof.jar");
    link(modular(jar));
    archiveClasses(jar);

    Path launcher = root.resolve("tools/launcher");
    for (Path file : Prepare.tree(launcher)) {
      if (file.toString().endsWith(".options")) {
        Files.copy(file, home.resolve("options").resolve(file.getFileName()));
      }
    }
    String script = Prepare.IS_WINDOWS ? "saveproof.cmd" : "saveproof";
    Files.copy(launcher.resolve("archive").resolve(script), home.resolve(script))
        .toFile()
        .setExecutable(true);
    Files.copy(root.resolve("LICENSE"), home.resolve("LICENSE"));
    pack(zip);
  }

  private Path modular(Path jar) throws IOException {
    Path copy = Files.copy(jar, work.resolve("saveproof.jar"));
    Path source = Files.writeString(work.resolve("module-info.java"), DESCRIPTOR);
    runTool("javac", "-d", work, "--patch-module", MODULE + "=" + copy, source);
    runTool("jar", "--update", "--file", copy, "-C", work, "module-info.class");
    return copy;
  }

  private void link(Path module) throws IOException {
    runTool(
        "jlink",
        "--module-path",
        module,
        "--add-modules",
        MODULE,
        "--no-header-files",
        "--no-man-pages",
        "--output",
        home.resolve("runtime"));
  }

  /** Writes the runtime's default class archive, which Java then finds by itself. */
  private void archiveClasses(Path jar) throws IOException, InterruptedException {
    Path list = work.resolve("classes.txt");
    new Prepare(root, Path.of(System.getProperty("java.home"), "bin", "java"))
        .listClasses(jar.toString(), list);
    Path log = work.resolve("dump.log");
    List<String> command =
        List.of(
            home.resolve("runtime/bin/java").toString(),
            "-Xshare:dump",
            "-XX:+UseG1GC",
            "-XX:SharedClassListFile=" + list,
            "-m",
            MODULE + "/" + Prepare.MAIN);
    if (new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor()
        != 0) {
      throw new IOException("the new runtime cannot archive its classes; see " + log);
    }
  }

  private void pack(Path zip) throws IOException {
    Files.deleteIfExists(zip);
    try (FileSystem packed =
        FileSystems.newFileSystem(zip, Map.of("create", true, "enablePosixFileAttributes", true))) {
      for (Path file : Prepare.tree(home)) {
        if (Files.isRegularFile(file)) {
          Path entry = packed.getPath("/", work.relativize(file).toString().replace('\\', '/'));
          Files.createDirectories(entry.getParent());
          Files.write(entry, Files.readAllBytes(file));
          Files.setPosixFilePermissions(
              entry,
              PosixFilePermissions.fromString(
                  Files.isExecutable(file) ? "rwxr-xr-x" : "rw-r--r--"));
        }
      }
    }
  }

  private static void runTool(String name, Object... arguments) throws IOException {
    ToolProvider tool =
        ToolProvider.findFirst(name).orElseThrow(() -> new IOException("this JDK has no " + name));
    String[] words = List.of(arguments).stream().map(Object::toString).toArray(String[]::new);
    if (tool.run(System.out, System.err, words) != 0) {
      throw new IOException(name + " failed; its output is above");
    }
  }
}
