package dev.saveproof.runtime.save;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the words in a name, however it is spelled: {@code lastLogin}, {@code LAST_LOGIN}. */
public final class Words {
  private static final Pattern WORD = Pattern.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+");

  private Words() {}

  /** In lower case. */
  public static List<String> of(String name) {
    return WORD.matcher(name).results().map(word -> word.group().toLowerCase(Locale.ROOT)).toList();
  }

  /** Whether a name has one of these words, or its plural. */
  public static boolean hasAny(String name, Set<String> vocabulary) {
    for (String word : of(name)) {
      if (vocabulary.contains(word)
          || (word.endsWith("s") && vocabulary.contains(word.substring(0, word.length() - 1)))) {
        return true;
      }
    }
    return false;
  }

  /** The words of a list with spaces between them. */
  public static Set<String> vocabulary(String words) {
    return Set.of(words.split(" ", -1));
  }
}
