package dev.saveproof.core.report;

import dev.saveproof.core.init.Installation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What {@code init} did, and what to do next. */
public final class InitText {
  private InitText() {}

  public static String of(Installation done, ReportStyle style) {
    List<String> lines = new ArrayList<>();
    lines.add(file(done, done.module(), "loads, locks and saves each player's data", style));
    Path example = done.example();
    Path handler = done.receiptHandler();
    if (example != null) {
      lines.add(file(done, example, "uses it, and sells one product", style));
    } else if (handler != null) {
      lines.add(
          "Left out the example shop, since a game has one receipt handler and "
              + style.show(handler)
              + " may set it.");
    }
    if (done.savesAlready()) {
      lines.add("This game already uses data stores. PlayerData has its own, and imports nothing.");
    }
    lines.add("");
    lines.add("Next:");
    List<String> steps = steps(done, style);
    for (int i = 0; i < steps.size(); i++) {
      lines.add("  " + (i + 1) + ". " + steps.get(i));
    }
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(TerminalText.safe(line)).append('\n'));
    return text.toString();
  }

  private static String file(Installation done, Path file, String purpose, ReportStyle style) {
    String verb = done.created().contains(file) ? "Created " : "Already there: ";
    return verb + style.show(file) + ", which " + purpose + ".";
  }

  private static List<String> steps(Installation done, ReportStyle style) {
    List<String> steps = new ArrayList<>();
    steps.add("Put your game's fields in `Data` and `DEFAULTS`, at the top of PlayerData.");
    if (done.example() != null) {
      steps.add("In CoinShop, replace the product id 1234567 with your developer product's.");
    } else {
      steps.add("Require PlayerData from a server script, and call `PlayerData.waitFor(player)`.");
      steps.add(
          "In your receipt handler, grant only if"
              + " `PlayerData.purchase(PlayerId, PurchaseId, grant)` returns true.");
    }
    Path project = done.project();
    steps.add(
        project != null
            ? "Sync " + style.show(project) + " to Studio with Rojo."
            : "In Studio, paste PlayerData into a ModuleScript of that name in ServerScriptService"
                + (done.example() != null ? ", and CoinShop into a Script beside it." : "."));
    steps.add("To test in Studio, publish the game and enable Studio Access to API Services.");
    String game = style.show(done.game());
    steps.add(
        "After each change, run `saveproof check` and `saveproof verify`"
            + (game.equals(".") ? "." : " in " + game + "."));
    return steps;
  }
}
