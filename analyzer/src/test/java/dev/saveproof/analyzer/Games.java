package dev.saveproof.analyzer;

import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.game.GameLoader;
import java.util.List;
import java.util.Map;

/** Analyses games that are written out in a test. */
public final class Games {
  public static final String HEAD =
      """
      local Players = game:GetService("Players")
      local store = game:GetService("DataStoreService"):GetDataStore("Saves")
      """;

  private Games() {}

  /** A server script, after {@link #HEAD}. */
  public static Analysis script(String source) {
    return files(Map.of("Main.server.luau", HEAD + source));
  }

  public static Analysis files(Map<String, String> files) {
    return new Analysis(GameLoader.inMemory(files).games().get(0));
  }

  /** Each distinct request, as in {@code JOIN GET Saves/p_{UserId} protected}. */
  public static List<String> requests(Analysis analysis) {
    return analysis.requests().stream()
        .flatMap(
            request ->
                request.addresses().stream()
                    .map(
                        address ->
                            request.trigger()
                                + " "
                                + request.operation()
                                + " "
                                + Patterns.display(address.name() + "/" + address.key())
                                + (analysis.isProtected(request) ? " protected" : "")))
        .distinct()
        .toList();
  }
}
