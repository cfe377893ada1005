package dev.saveproof.core.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.saveproof.core.fix.FileChange;
import dev.saveproof.core.fix.FixResult;
import dev.saveproof.game.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The changes as a unified diff, byte for byte. It has no {@code diff --git} lines: with those, git
 * takes paths from the repository's root, and in a subfolder skips them without a word.
 */
public final class FixDiff {
  private static final int CONTEXT_LINES = 3;
  private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)");

  private final FixResult result;
  private final ReportStyle style;
  private final Path base;

  public FixDiff(FixResult result, ReportStyle style) {
    this.result = result;
    this.style = style;
    this.base = base(result, style);
  }

  /** The working directory, unless a file lies outside it, where git would not go. */
  private static Path base(FixResult result, ReportStyle style) {
    Path base = real(style.workingDirectory());
    if (!holdsAll(base, result)) {
      base = real(result.folder());
    }
    while (!holdsAll(base, result) && base.getParent() != null) {
      base = base.getParent();
    }
    return base;
  }

  private static boolean holdsAll(Path folder, FixResult result) {
    return result.changes().stream().allMatch(change -> change.realPath().startsWith(folder));
  }

  private static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException gone) {
      return folder;
    }
  }

  /** The folder in which the diff applies, as reports show paths. */
  String folder() {
    return new ReportStyle(real(style.workingDirectory()), false).show(base);
  }

  public byte[] bytes() {
    return String.join("", lines()).getBytes(ISO_8859_1);
  }

  /** For a person: safe for a terminal, and so not fit to be applied. */
  public String text() {
    Page page = new Page(style);
    for (String line : lines()) {
      Ink ink =
          line.startsWith("--- a/") || line.startsWith("+++ b/")
              ? Ink.BOLD
              : switch (line.charAt(0)) {
                case '+' -> Ink.GREEN;
                case '-' -> Ink.RED;
                case '@' -> Ink.CYAN;
                default -> Ink.PLAIN;
              };
      page.add(ink, new String(line.getBytes(ISO_8859_1), UTF_8).stripTrailing()).endLine();
    }
    return page.toString();
  }

  /** Each with its line end, and one char for each byte. */
  private List<String> lines() {
    List<String> lines = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (FileChange change : result.changes()) {
      if (!seen.add(change.realPath())) {
        continue;
      }
      String name = new ReportStyle(base, false).show(change.realPath());
      lines.add("--- " + quoted("a/" + name) + "\n");
      lines.add("+++ " + quoted("b/" + name) + "\n");
      List<String> before = linesOf(change.before());
      List<String> unified =
          UnifiedDiffUtils.generateUnifiedDiff(
              "", "", before, DiffUtils.diff(before, linesOf(change.after())), CONTEXT_LINES);
      for (String line : unified.subList(2, unified.size())) {
        if (line.endsWith("\n")) {
          lines.add(line);
        } else if (line.startsWith("@@")) {
          lines.add(line + "\n");
        } else {
          lines.addAll(List.of(line + "\n", "\\ No newline at end of file\n"));
        }
      }
    }
    return lines;
  }

  private static List<String> linesOf(SourceFile file) {
    return AFTER_LINE_END.splitAsStream(file.text()).filter(line -> !line.isEmpty()).toList();
  }

  /** As git writes names: a tab ends one that has spaces, and one with odd characters is quoted. */
  private static String quoted(String name) {
    String bytes = new String(name.getBytes(UTF_8), ISO_8859_1);
    String escaped =
        bytes
            .chars()
            .mapToObj(
                c ->
                    c < ' ' || c == '"' || c == '\\' || c == 0x7F
                        ? String.format("\\%03o", c)
                        : String.valueOf((char) c))
            .collect(Collectors.joining());
    return (escaped.equals(bytes) ? bytes : '"' + escaped + '"') + (name.contains(" ") ? "\t" : "");
  }
}
