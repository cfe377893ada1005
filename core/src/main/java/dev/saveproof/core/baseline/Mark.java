package dev.saveproof.core.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.analyzer.allow.Enclosing;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.support.Accents;
import dev.saveproof.game.SourceFile;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * What a finding is known by. It holds no line number and no message, since both change.
 *
 * @param function the name of the function around it, or nothing
 * @param code its line
 * @param reported the part of the line that it points at
 */
public record Mark(String rule, Path path, String function, String code, String reported) {
  /** How much of a long line is kept on each side. */
  private static final int MAX_BYTES = 120;

  private static final Pattern STYLE = Pattern.compile("--.*|[\\s;\"']");
  private static final Pattern VARIABLE = Pattern.compile("(?<![\\w.:])[A-Za-z_]\\w*+");

  public static Mark of(String rule, Span span) {
    SourceFile file = span.file();
    int from = Math.max(Enclosing.startOfText(file, span.line()), span.start() - MAX_BYTES);
    int to = Math.min(file.bytes().length, span.start() + MAX_BYTES);
    return new Mark(
        rule,
        file.path(),
        Enclosing.functionName(span),
        firstLine(file, from, to),
        firstLine(file, span.start(), Math.min(to, span.end())));
  }

  private static String firstLine(SourceFile file, int from, int to) {
    String text = new String(file.bytes(), from, Math.max(0, to - from), UTF_8);
    return text.lines().findFirst().orElse("").strip();
  }

  /** The line without what a formatter or a comment changes. */
  String bareCode() {
    return STYLE.matcher(Accents.composed(code)).replaceAll("");
  }

  /** The reported code with its members' names and without its variables'. */
  String shape() {
    return STYLE.matcher(VARIABLE.matcher(reported).replaceAll("_")).replaceAll("");
  }
}
