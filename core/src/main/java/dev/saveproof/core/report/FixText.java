package dev.saveproof.core.report;

import dev.saveproof.core.fix.FileChange;
import dev.saveproof.core.fix.Fix;
import dev.saveproof.core.fix.FixResult;
import dev.saveproof.core.fix.FixStatus;
import dev.saveproof.core.fix.Unfixed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code fix} found out about each patch, for a person. The diff is {@link FixDiff}'s. */
public final class FixText {
  private static final String KICKS = "kick a player";
  private static final String STUDIO_SETTING =
      "File > Experience Settings > Security > Enable Studio Access to API Services";

  private final FixResult result;
  private final Page page;
  private final boolean inMaven;

  private FixText(FixResult result, ReportStyle style, boolean inMaven) {
    this.inMaven = inMaven;
    this.result = result;
    this.page = new Page(style);
  }

  public static String onCommandLine(FixResult result, ReportStyle style) {
    return new FixText(result, style, false).render();
  }

  public static String inMaven(FixResult result, ReportStyle style) {
    return new FixText(result, style, true).render();
  }

  /** One line that counts the fixes. */
  static String summary(FixResult result) {
    List<String> counts = new ArrayList<>();
    for (FixStatus status : FixStatus.values()) {
      if (result.count(status) > 0) {
        counts.add(result.count(status) + " " + Words.of(status));
      }
    }
    if (!result.refusals().isEmpty()) {
      counts.add(result.refusals().size() + " without a safe edit");
    }
    if (counts.isEmpty()) {
      return "Nothing to fix.";
    }
    String files = Words.count(result.changes().size(), "file");
    return Words.count(result.fixes().size() + result.refusals().size(), "finding")
        + ": "
        + Words.list(counts, "and")
        + ". "
        + (result.changes().isEmpty()
            ? "No file changes."
            : result.wasWritten() ? "Wrote " + files + "." : "The diff changes " + files + ".");
  }

  private String render() {
    Map<List<Object>, List<Fix>> patches = new LinkedHashMap<>();
    for (Fix fix : result.fixes()) {
      Lists.at(
              patches,
              List.of(fix.status(), fix.isApplied(), fix.rule(), fix.summary(), fix.evidence()))
          .add(fix);
    }
    patches.values().forEach(this::patch);
    for (Unfixed refusal : result.refusals()) {
      title(Ink.MAGENTA, "no fix", refusal.rule(), refusal.reason());
      row("at", Region.place(refusal.span(), page.style));
      row("by hand", refusal.byHand());
      page.endLine();
    }
    if (result.fixes().stream()
        .anyMatch(fix -> fix.isApplied() && fix.summary().startsWith(KICKS))) {
      page.add(Ink.CYAN, "note")
          .add(
              ": in Studio every load fails, and so you are kicked, until Studio may use data stores.")
          .endLine()
          .add("  Allow that in a test experience: " + STUDIO_SETTING)
          .endLine()
          .endLine();
    }
    if (!result.undecided().isEmpty()) {
      page.add(Ink.MAGENTA, "undecided")
          .add(
              ": no fix was tried in "
                  + Words.count(result.undecided().size(), "place")
                  + " that `saveproof check` cannot decide")
          .endLine()
          .endLine();
    }
    if (!result.unread().isEmpty()) {
      UnreadText.draw(page, result.unread()).endLine();
    }
    page.add(Ink.BOLD, summary(result)).endLine();
    page.add("Next: " + nextStep()).endLine();
    return page.toString();
  }

  private void patch(List<Fix> alike) {
    Fix fix = alike.get(0);
    Ink ink =
        switch (fix.status()) {
          case VERIFIED -> Ink.GREEN;
          case UNVERIFIED -> Ink.YELLOW;
          case REJECTED -> Ink.RED;
        };
    title(ink, Words.of(fix.status()), fix.rule(), fix.summary());
    alike.forEach(each -> row("at", Region.place(each.span(), page.style)));
    row(fix.status() == FixStatus.VERIFIED ? "shown" : "why", fix.evidence());
    if (!fix.isApplied()) {
      row("by hand", fix.help());
    } else if (fix.status() != FixStatus.VERIFIED) {
      row("applied", "yes, and it was seen to do no harm");
    }
    page.endLine();
  }

  private String nextStep() {
    String prefix = inMaven ? "-Dsaveproof." : "--";
    if (result.changes().stream().anyMatch(FileChange::isEmbedded)) {
      return "make the diff's changes in Studio. A place or model file is never rewritten.";
    } else if (!result.changes().isEmpty() && !result.wasWritten()) {
      String folder = new FixDiff(result, page.style).folder();
      return "read the diff, and apply it with `"
          + prefix
          + "write`, or with `git apply`"
          + (folder.equals(".") ? "." : " in " + folder + ".");
    } else if (result.fixes().stream()
        .anyMatch(fix -> fix.status() == FixStatus.UNVERIFIED && !fix.isApplied())) {
      return "mend the rest by hand, or read the diff that `" + prefix + "unverified` gives.";
    }
    String check =
        inMaven
            ? "mvn saveproof:check"
            : ReplayCommand.forGame("check", result.scope(), page.style);
    return result.left() > 0
        ? "mend the rest by hand."
        : "`" + check + "` lists what no fix covers.";
  }

  private void title(Ink ink, String status, String rule, String text) {
    page.add(ink, status + "[" + rule + "]").add(Ink.BOLD, ": " + text).endLine();
  }

  private void row(String label, String text) {
    page.add(Ink.CYAN, String.format("  %-9s", label)).add(text).endLine();
  }
}
