package dev.saveproof.analyzer.platform;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A library that is described instead of analysed, by its usual names. */
public enum Library {
  /** Any {@link DataLibrary}. */
  DATA,
  PROMISE("promise"),
  KNIT("knit"),
  /** Any class of signals. Followed into, it would call every handler for every event. */
  SIGNAL("signal", "goodsignal", "fastsignal", "lemonsignal"),
  /** Holders of connections. */
  CLEANUP("trove", "maid", "janitor"),
  /** Large, and with no part in saving a game's data. */
  UNRELATED(
      "react",
      "reactroblox",
      "react-roblox",
      "roact",
      "fusion",
      "vide",
      "iris",
      "luaupolyfill",
      "topbarplus",
      "cmdr",
      "adonis",
      "kohlsadmin",
      "gameanalytics",
      "mockdatastoreservice");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  Library(String... names) {
    this.names = List.of(names);
  }

  public static @Nullable Library named(@Nullable String module) {
    String name = String.valueOf(module).toLowerCase(Locale.ROOT);
    for (Library library : values()) {
      if (library.names.contains(name)) {
        return library;
      }
    }
    return DataLibrary.named(name) == null ? null : DATA;
  }
}
