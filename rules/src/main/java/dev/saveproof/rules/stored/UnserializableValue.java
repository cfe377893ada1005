package dev.saveproof.rules.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.stored.Contents;
import dev.saveproof.analyzer.stored.Unstorable;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a stored value that a data store cannot hold.
 *
 * <h2>Why it matters</h2>
 *
 * A store holds JSON: booleans, numbers, strings, buffers, and tables of them. With anything else
 * in it, a write fails every time, or stores nothing in its place. An ordered store holds only
 * integers.
 *
 * <h2>What counts</h2>
 *
 * An Instance, a function, or a datatype such as Vector3, CFrame or Color3, anywhere in a value
 * that is written or in a data library's profile; a table with both positional items and named
 * fields; and anything but an integer for an ordered store or {@code IncrementAsync}. A value whose
 * type is tested on the way, or whose field is dropped or converted in a copy, is left alone.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   save(player, { spot = player.Character:GetPivot().Position })
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   local spot = player.Character:GetPivot().Position
 *   save(player, { spot = { spot.X, spot.Y, spot.Z } })
 * end)
 * }</pre>
 */
@RuleInfo(id = "unserializable-value", level = Level.ERROR)
public final class UnserializableValue implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Contents.gaps(analysis).forEach(reporter::undecided);
    for (Unstorable value : Unstorable.all(analysis)) {
      String what = ("AEIOU".indexOf(value.type().charAt(0)) < 0 ? "a " : "an ") + value.type();
      boolean isMixed = value.type().equals(Unstorable.MIXED);
      Story story = new Story();
      if (!value.source().equals(value.place()) && !value.isParameter()) {
        story.at(value.source(), isMixed ? "this table is stored" : "this is " + what);
      }
      if (!value.place().equals(value.write())) {
        story.at(
            value.place(),
            isMixed
                ? "it gets both positional items and named fields"
                : what + " goes into the stored table");
      }
      story.at(
          value.write(),
          value.needsInteger()
              ? "this takes only integers, and fails"
              : "the write fails, or leaves that part out");
      reporter.report(
          Finding.at(
                  Excerpts.head(value.place()),
                  value.needsInteger()
                      ? "this writes " + what + " where only integers can be stored"
                      : "this stores " + what + ", which a data store cannot hold")
              .withTrace(story.steps())
              .withHelp(help(value)));
    }
  }

  private static String help(Unstorable value) {
    if (value.needsInteger()) {
      return "store a whole number, such as `math.floor(seconds * 1000)`, and keep anything else in a standard store";
    }
    return switch (value.type()) {
      case Unstorable.MIXED -> "put the list in a field of its own";
      case "Vector3", "Vector2", "CFrame" ->
          "store its components as a list of numbers, and build it again on load";
      case "Color3" -> "store `color:ToHex()`, and read it back with `Color3.fromHex`";
      case "function", "connection" -> "keep it outside the table that is saved";
      default -> "store a name, an id or the plain values that describe it";
    };
  }
}
