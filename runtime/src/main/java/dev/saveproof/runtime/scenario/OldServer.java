package dev.saveproof.runtime.scenario;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A save from a newer version of the game, with a field that this code has never heard of. */
final class OldServer implements Playbook {
  private static final Set<String> VERSION =
      Words.vocabulary(
          "version ver v schema format layout build edition revision rev generation epoch");
  private static final Pattern LEADING_NUMBER =
      Pattern.compile("(v?)(\\d{1,6})(.*)", Pattern.DOTALL);
  private static final String UNKNOWN_FIELD = "AddedInNewerVersion";
  private static final double UNKNOWN_VALUE = 4_242;

  @Override
  public Plan plan(Findings findings) {
    Knowledge knowledge = findings.knowledge();
    Stage calm = new Stage(knowledge);
    CalmVisit.play(calm, 1);
    calm.finish();
    List<Trial> trials = new ArrayList<>();
    for (SaveKey key : knowledge.keys()) {
      Leaves.of(key, knowledge.learned().valueOf(key)).entrySet().stream()
          .filter(
              leaf ->
                  knowledge.witnesses().stream()
                      .noneMatch(witness -> witness.field().equals(leaf.getKey())))
          .filter(leaf -> isVersion(leaf.getKey()) && newer(leaf.getValue()) != null)
          // A number that each write raises counts revisions, and says nothing of the layout.
          .filter(
              leaf ->
                  leaf.getValue()
                      .equals(leaf.getKey().valueFor(User.FIRST, calm.world().backend())))
          .min(Comparator.comparing(leaf -> leaf.getKey().path().size()))
          .ifPresent(
              leaf ->
                  trials.add(
                      new Trial(
                          "newer-save-" + (trials.size() + 1),
                          Trial.Length.SHORT,
                          stage ->
                              play(stage, leaf.getKey(), requireNonNull(newer(leaf.getValue()))))));
    }
    return trials.isEmpty()
        ? new Plan.Absent(
            "The saves carry no version, so a newer one cannot be told from an older one.")
        : new Plan.Trials(trials);
  }

  private static boolean isVersion(Field field) {
    return field.path().stream().anyMatch(String.class::isInstance)
        && Words.hasAny(field.name(), VERSION);
  }

  private static @Nullable Object newer(Object version) {
    if (version instanceof Double number) {
      return number + 1;
    }
    Matcher parts = LEADING_NUMBER.matcher(version instanceof String text ? text : "");
    return parts.matches()
        ? parts.group(1) + (Integer.parseInt(parts.group(2)) + 1) + parts.group(3)
        : null;
  }

  private static Trial.Ending play(Stage stage, Field version, Object newer) {
    Map<Field, Object> planted = new LinkedHashMap<>();
    planted.put(homeOfData(stage.knowledge(), version).then(UNKNOWN_FIELD), UNKNOWN_VALUE);
    planted.put(version, newer);
    planted.forEach(stage::plant);
    stage.plantEveryMark();
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    stage.fidget(server, 2);
    stage.await(stage.knowledge().needsAutosave() ? CalmVisit.UNTIL_AUTOSAVE : 0);
    stage.finish();

    List<Discrepancy> found = new ArrayList<>(stage.ledger().discrepancies());
    planted.forEach(
        (field, value) -> {
          Object stored = field.valueFor(User.FIRST, stage.world().backend());
          if (!value.equals(stored)) {
            found.add(new Discrepancy(User.FIRST, field, Discrepancy.Kind.SHORT, value, stored, 0));
          }
        });
    boolean wasRead =
        stage.world().journal().requestsFor(User.FIRST).stream()
            .anyMatch(request -> request.hasRead() && version.key().covers(request));
    return new Trial.Ending(stage, wasRead, found);
  }

  /**
   * The outermost table that holds a witness by name; a newer version would add its field there.
   */
  private static Field homeOfData(Knowledge knowledge, Field version) {
    Field beside = version.container();
    return knowledge.witnesses().stream()
        .map(witness -> witness.field().container())
        .filter(
            home ->
                home.key().equals(version.key())
                    && knowledge.learned().valueOf(home) instanceof Map)
        .filter(home -> home.path().size() <= beside.path().size() + 1)
        .min(Comparator.comparing(home -> home.path().size()))
        .orElse(beside);
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(Variant.KICK_AT_ONCE);
  }

  @Override
  public String whatHeld() {
    return "A newer save kept its version and its unknown field.";
  }

  @Override
  public boolean worksWithoutProgress() {
    return true;
  }
}
