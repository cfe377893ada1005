package dev.saveproof.runtime.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes small Luau programs at random from the rules in {@code programs.grammar}. */
final class ProgramGenerator {
  private static final Pattern SYMBOL = Pattern.compile("\\$[A-Za-z_]+|^@|¶");

  private final Map<String, List<String>> rules = new HashMap<>();
  private final Random random;
  private boolean mayBeWrong;

  ProgramGenerator(long seed) throws IOException {
    random = new Random(seed);
    List<String> choices = new ArrayList<>();
    for (String line : resource("programs.grammar").lines().toList()) {
      if (line.startsWith(" ")) {
        choices.addAll(List.of(line.strip().split(" \\| ")));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        choices = new ArrayList<>();
        rules.put(line, choices);
      }
    }
  }

  static String resource(String name) throws IOException {
    try (InputStream in = ProgramGenerator.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** A statement that runs the next program, and needs {@code prelude.luau} before it. */
  String next(int number) {
    return "program(" + number + ", function(...)\n" + expand("program") + "\nend)\n";
  }

  private String expand(String rule) {
    List<String> choices = rules.get(rule);
    String choice = choices.get(random.nextInt(choices.size()));
    if (choice.equals("$wrong")) {
      // With two wrong arguments, the C compiler that built Luau decides which is named.
      boolean isWrong = mayBeWrong && random.nextBoolean();
      mayBeWrong &= !isWrong;
      return isWrong ? "(" + expand("any") + ")" : expand(rule);
    }
    return SYMBOL
        .matcher(choice)
        .replaceAll(symbol -> Matcher.quoteReplacement(replace(symbol.group())));
  }

  private String replace(String symbol) {
    if (symbol.equals("@")) {
      mayBeWrong = true;
      return "";
    }
    return symbol.equals("¶") ? "\n" : expand(symbol.substring(1));
  }
}
