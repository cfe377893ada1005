package dev.saveproof.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The commands that a Markdown page gives, in order.
 *
 * @param quoted the lines of each {@code text} block that follows a shell block under one heading
 */
record DocPage(List<Command> commands, List<String> quoted) {
  private static final Pattern PART =
      Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```|^#|`([^`]+)`");
  private static final Pattern INLINE =
      Pattern.compile("(?:eval \"\\$\\()?((?:(?:\\./)?saveproof|mvn|tools/\\S+) [^)]+).*");
  private static final List<String> SHELLS =
      List.of("sh", "bash", "shell", "console", "powershell");

  /** A line for a shell. A comment that is a whole sentence quotes what it prints. */
  record Command(String line, String printed) {}

  static DocPage read(Path file) throws IOException {
    DocPage page = new DocPage(new ArrayList<>(), new ArrayList<>());
    boolean followsShell = false;
    Matcher part = PART.matcher(Files.readString(file).replace("\r", ""));
    while (part.find()) {
      if (part.group(3) != null) {
        Matcher inline = INLINE.matcher(part.group(3).replace('\n', ' ').replace("\\|", "|"));
        if (inline.matches()) {
          // A command's bare name is a mention, and need only exist.
          boolean isMention = inline.group(1).matches("saveproof [a-z]+");
          page.add(inline.group(1) + (isMention ? " --help" : ""));
        }
      } else if (part.group(1) == null) {
        followsShell = false;
      } else if (SHELLS.contains(part.group(1))) {
        followsShell = true;
        part.group(2).replace("\\\n", " ").lines().forEach(page::add);
      } else if (followsShell && part.group(1).equals("text")) {
        page.quoted.addAll(part.group(2).lines().toList());
      }
    }
    return page;
  }

  private void add(String line) {
    String[] halves = (" " + line).split(" # ", 2);
    String comment = halves.length > 1 ? halves[1].strip() : "";
    if (!halves[0].isBlank()) {
      commands.add(new Command(halves[0].strip(), comment.matches("[A-Z].*\\.") ? comment : ""));
    }
  }
}
