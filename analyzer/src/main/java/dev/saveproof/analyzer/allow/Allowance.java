package dev.saveproof.analyzer.allow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Comment;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One rule's name in a comment such as {@code -- saveproof: allow(rule-id) reason}.
 *
 * @param rule as it was typed; empty for a comment that addresses saveproof and names no rule
 * @param name where the rule's name stands, or else the whole comment
 * @param reach the code in which it silences the rule
 */
public record Allowance(String rule, Span name, Span reach, String reason) {
  private static final String ADDRESS = "saveproof";

  /** A class of its own, so that a game without such comments compiles no pattern. */
  private static final class Grammar {
    static final Pattern ALLOW =
        Pattern.compile("(?is)\\s*+:\\s*+allow\\s*+\\(([^()]*+)\\)[\\s:-]*+(.*?)(?:]=*+])?");

    /** Meant as an order, unlike prose that happens to start with the tool's name. */
    static final Pattern ATTEMPT =
        Pattern.compile("(?i)[\\s:-]*+(?:allow\\b|ignore\\b|disable\\b|[\\w-]++\\()");

    static final Pattern NAME = Pattern.compile("[^\\s,\"'`]++");
  }

  /** The comment that allows a rule, without a reason. */
  public static String comment(String rule) {
    return ADDRESS + ": allow(" + rule + ")";
  }

  /** All of a file's, in order. A file that does not parse has none. */
  public static List<Allowance> in(SourceFile file) {
    List<Allowance> found = new ArrayList<>();
    Chunk chunk = file.parse().chunk();
    if (chunk == null) {
      return found;
    }
    byte[] bytes = file.bytes();
    List<Comment> comments = chunk.comments();
    for (int i = 0; i < comments.size(); i++) {
      Comment comment = comments.get(i);
      int at = comment.start();
      while (at < comment.end() && "-[= \t\r\n".indexOf(bytes[at]) >= 0) {
        at++;
      }
      if (isAddress(bytes, at, comment.end())) {
        Span text = new Span(file, at + ADDRESS.length(), comment.end());
        read(text, new Span(file, comment.start(), comment.end()), Reach.of(file, chunk, i), found);
      }
    }
    return found;
  }

  private static boolean isAddress(byte[] bytes, int at, int end) {
    return end - at > ADDRESS.length()
        && (bytes[at] == 's' || bytes[at] == 'S')
        && new String(bytes, at, ADDRESS.length(), ISO_8859_1).equalsIgnoreCase(ADDRESS);
  }

  private static void read(Span rest, Span comment, Span reach, List<Allowance> found) {
    SourceFile file = rest.file();
    String text = file.text(rest.start(), rest.end());
    int before = found.size();
    Matcher allow = Grammar.ALLOW.matcher(text);
    if (allow.matches()) {
      String reason = decode(allow.group(2)).strip();
      Matcher name = Grammar.NAME.matcher(text).region(allow.start(1), allow.end(1));
      while (name.find()) {
        Span span = new Span(file, rest.start() + name.start(), rest.start() + name.end());
        found.add(new Allowance(decode(name.group()), span, reach, reason));
      }
    }
    if (found.size() == before && Grammar.ATTEMPT.matcher(text).lookingAt()) {
      found.add(new Allowance("", comment, reach, ""));
    }
  }

  private static String decode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  /** Whether it silences what a rule says at some code. */
  public boolean covers(String ruleId, Span span) {
    return rule.equals(ruleId)
        && span.file().equals(reach.file())
        && reach.start() <= span.start()
        && span.start() < reach.end();
  }
}
