package dev.saveproof.runtime.explain;

import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Witness;
import dev.saveproof.runtime.verify.ObservedSave;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the keys that a game used for a player, with what could and could not be watched. */
public final class ObservedSaves {
  private ObservedSaves() {}

  public static List<ObservedSave> of(Findings findings) {
    Knowledge knowledge = findings.knowledge();
    List<ObservedSave> saves = new ArrayList<>();
    findings
        .evidence()
        .sites()
        .forEach(
            (key, sites) -> {
              List<Witness> witnesses =
                  knowledge.witnesses().stream()
                      .filter(witness -> witness.field().key().equals(key))
                      .toList();
              Set<Field> watched =
                  witnesses.stream().map(Witness::field).collect(Collectors.toSet());
              saves.add(
                  new ObservedSave(
                      key.storeText(),
                      key.scopeText(),
                      key.keyText(),
                      key.address().isOrdered(),
                      Positions.all(sites.reads()),
                      Positions.all(sites.writes()),
                      texts(witnesses.stream().map(Witness::field)),
                      texts(witnesses.stream().filter(knowledge::canProgress).map(Witness::field)),
                      texts(
                          Leaves.of(key, knowledge.learned().valueOf(key)).keySet().stream()
                              .filter(field -> !watched.contains(field)))));
            });
    return saves;
  }

  private static List<String> texts(Stream<Field> fields) {
    return fields.map(Field::text).sorted().toList();
  }
}
