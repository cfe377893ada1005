package dev.saveproof.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Brings {@code target/launcher} up to date. The launchers call it whenever their quick look at
 * file times finds a difference, and it decides by content what really needs doing.
 *
 * <p>Each build is a folder that holds the jar and its class data archive, and is never changed
 * again, so a running saveproof is not disturbed. The file {@code current} names the latest.
 */
public final class Prepare {
  static final String MAIN = "dev.saveproof.cli.Main";
  private static final String JAR = "saveproof.jar";
  static final boolean IS_WINDOWS = File.separatorChar == '\\';

  /** Windows lists file times to the minute, so a younger file could change unseen. */
  private static final int SETTLING_SECONDS = 61;

  private final Path root;
  private final Path java;
  private final Path state;

  Prepare(Path root, Path java) {
    this.root = root;
    this.java = java;
    state = root.resolve("target/launcher");
  }

  /** Takes the repository's folder and the java program, spelled as the launcher spells them. */
  public static void main(String[] args) throws InterruptedException {
    try {
      new Prepare(Path.of(args[0]).toRealPath(), Path.of(args[1]).toAbsolutePath()).run(args[0]);
    } catch (Refusal refusal) {
      System.err.println("saveproof: " + refusal.getMessage());
      System.exit(2);
    } catch (IOException failure) {
      System.err.println("saveproof: cannot build in " + args[0] + ": " + failure);
      System.exit(2);
    }
  }

  private void run(String spelledRoot) throws IOException, InterruptedException {
    Files.createDirectories(state);
    try (FileChannel lock = FileChannel.open(state.resolve("lock"), CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        System.err.println("saveproof: waiting for another build to finish");
        lock.lock();
      }
      // Dated before the sources are read, so that an edit during the build counts as newer.
      Path next = Files.writeString(state.resolve("next"), "");
      FileTime started = Files.getLastModifiedTime(next);
      List<Path> sources = sources();
      String sourcesKey = checksum(sources);
      Path build = state.resolve(sourcesKey + "-" + jvmKey());
      if (!Files.exists(build.resolve("jvm"))) {
        create(build, sourcesKey);
      }
      noteWhetherSettled(sources, started.toInstant());
      Files.writeString(next, build.getFileName() + "\n" + spelledRoot + "\n");
      Files.setLastModifiedTime(next, started);
      Files.move(next, state.resolve("current"), ATOMIC_MOVE);
    }
  }

  /** Each module's pom and main sources: the same files that the launchers look at. */
  private List<Path> sources() throws IOException {
    List<Path> sources = new ArrayList<>(List.of(root.resolve("pom.xml")));
    List<Path> modules = new ArrayList<>(children(root));
    modules.addAll(children(root.resolve("tools")));
    for (Path module : modules) {
      sources.addAll(tree(module.resolve("pom.xml")));
      sources.addAll(tree(module.resolve("src/main")));
    }
    return sources.stream().filter(Files::isRegularFile).sorted().toList();
  }

  private String checksum(List<Path> files) throws IOException {
    CRC32 sum = new CRC32();
    for (Path file : files) {
      sum.update(root.relativize(file).toString().getBytes(UTF_8));
      sum.update(Files.readAllBytes(file));
    }
    return Long.toHexString(sum.getValue());
  }

  /** An archive fits one build of one JVM, and one place of the jar. */
  private String jvmKey() throws IOException {
    String jvm = System.getProperty("java.home") + Runtime.version();
    return Integer.toHexString((jvm + Files.getLastModifiedTime(java) + root).hashCode());
  }

  private void create(Path build, String sourcesKey) throws IOException, InterruptedException {
    List<Path> older =
        children(state).stream().filter(old -> Files.exists(old.resolve("jvm"))).toList();
    Path sameSources =
        older.stream()
            .filter(old -> old.getFileName().toString().startsWith(sourcesKey + "-"))
            .findFirst()
            .orElse(null);
    Path jar = sameSources == null ? buildJar() : sameSources.resolve(JAR);
    delete(build);
    Files.createDirectories(build);
    Files.copy(jar, build.resolve(JAR));
    archiveClasses(build);
    // Marks the build as whole, and lets a launcher see by its time that Java has changed.
    Path marker = Files.createFile(build.resolve("jvm"));
    Files.setLastModifiedTime(marker, Files.getLastModifiedTime(java));
    // The newest older build stays, since a launcher may be just about to start it.
    older.stream()
        .sorted(Comparator.comparingLong((Path old) -> old.toFile().lastModified()).reversed())
        .skip(1)
        .forEach(Prepare::delete);
  }

  private Path buildJar() throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(maven().toString()));
    command.addAll(List.of("-q", "-B", "-Dquick", "-DskipTests", "-Dmaven.test.skip"));
    command.addAll(List.of("-pl", "cli", "-am", "package"));
    System.err.println("saveproof: building; this happens once, and after the sources change");
    ProcessBuilder builder = new ProcessBuilder(command).directory(root.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    // Or Maven writes colour codes as it exits, even in batch mode.
    builder
        .environment()
        .merge("MAVEN_OPTS", "-Djansi.noreset=true", (own, ours) -> own + " " + ours);
    Process maven = builder.redirectErrorStream(true).start();
    // Maven must not go on writing once the lock is released.
    Runtime.getRuntime().addShutdownHook(new Thread(maven::destroy));
    maven.getOutputStream().close();
    maven.getInputStream().transferTo(System.err);
    if (maven.waitFor() != 0) {
      throw new Refusal("the build failed; Maven's output is above");
    }
    return root.resolve("cli/target").resolve(JAR);
  }

  private static Path maven() {
    for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      File program = new File(folder, IS_WINDOWS ? "mvn.cmd" : "mvn");
      if (program.isFile() && program.canExecute()) {
        return program.toPath().toAbsolutePath();
      }
    }
    throw new Refusal(
        "Maven is needed for the first run, but mvn is not on the PATH;"
            + " install it from https://maven.apache.org");
  }

  /** Writes a static class data archive. Without one, saveproof only starts more slowly. */
  private void archiveClasses(Path build) throws IOException, InterruptedException {
    String jar = build.resolve(JAR).toString();
    Path list = build.resolve("classes.txt");
    listClasses(jar, list);
    Path archive = build.resolve("saveproof.jsa");
    int status =
        runJava(
            "-Xshare:dump",
            // The one collector with which Java also archives its start-up objects.
            "-XX:+UseG1GC",
            "-XX:SharedClassListFile=" + list,
            "-XX:SharedArchiveFile=" + archive,
            // From the ordinary class path, Java 17 archives nothing if the path has a space.
            "-Xbootclasspath/a:" + jar,
            "-cp",
            jar);
    if (status != 0) {
      delete(archive);
      System.err.println("saveproof: this Java cannot archive classes, so start-up will be slower");
    }
  }

  /** Writes the list of the classes that a check loads. */
  void listClasses(String jar, Path list) throws IOException, InterruptedException {
    Set<String> classes = new LinkedHashSet<>();
    addListed(Path.of(System.getProperty("java.home"), "lib", "classlist"), classes);
    for (String format : List.of("text", "sarif")) {
      runJava(
          "-XX:DumpLoadedClassList=" + list,
          "-cp",
          jar,
          MAIN,
          "check",
          "testdata",
          "--min-level",
          "note",
          "--format",
          format);
      addListed(list, classes);
    }
    // Real games reach classes that the training games do not.
    try (ZipFile zip = new ZipFile(jar)) {
      zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.startsWith("dev/saveproof/") && name.endsWith(".class"))
          .forEach(name -> classes.add(name.substring(0, name.lastIndexOf('.'))));
    }
    Files.write(list, classes);
  }

  /** Adds a class list's entries without their ids, which would clash between lists. */
  private static void addListed(Path list, Set<String> classes) throws IOException {
    if (Files.exists(list)) {
      for (String line : Files.readAllLines(list)) {
        if (!line.startsWith("#") && !line.contains(" source: ")) {
          classes.add(line.replaceFirst(" id: \\d+$", ""));
        }
      }
    }
  }

  private int runJava(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(java.toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(root.toFile())
        .redirectErrorStream(true)
        .redirectOutput(Redirect.DISCARD)
        .start()
        .waitFor();
  }

  private void noteWhetherSettled(List<Path> sources, Instant now) throws IOException {
    long limit = now.minusSeconds(SETTLING_SECONDS).toEpochMilli();
    if (sources.stream().allMatch(source -> source.toFile().lastModified() < limit)) {
      Files.writeString(state.resolve("settled"), "");
    } else {
      Files.deleteIfExists(state.resolve("settled"));
    }
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(Files::isDirectory).toList();
    }
  }

  static List<Path> tree(Path top) throws IOException {
    if (!Files.exists(top)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.walk(top)) {
      return entries.toList();
    }
  }

  /** Deletes what it can: Windows keeps a build that is still running. */
  static void delete(Path path) {
    File[] children = path.toFile().listFiles();
    for (File child : children == null ? new File[0] : children) {
      delete(child.toPath());
    }
    // The JVM makes an archive read-only.
    path.toFile().setWritable(true);
    path.toFile().delete();
  }

  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(String message) {
      super(message);
    }
  }
}
