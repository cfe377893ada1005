package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Backend;
import dev.saveproof.runtime.engine.store.Version;
import dev.saveproof.runtime.memory.Memory;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.save.Snapshot;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Observation;
import dev.saveproof.runtime.vm.Slot;
import dev.saveproof.runtime.vm.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * One player who was given the defaults gains a little of everything, and then a second one joins.
 */
final class SharedDefaultsDrill {
  private static final User SECOND = new User(2);

  private SharedDefaultsDrill() {}

  static Observation run(Tour tour) {
    Snapshot learned = tour.findings().knowledge().learned();
    Set<String> names = new HashSet<>();
    learned
        .keys()
        .forEach(
            key ->
                Leaves.of(key, learned.valueOf(key))
                    .keySet()
                    .forEach(field -> names.add(field.name())));
    Map<Field, Object> usual = secondSave(tour.again(), Set.of());
    Map<Field, Object> after = secondSave(tour, names);
    if (usual.isEmpty() || after.isEmpty()) {
      return Observation.NOT_REACHED;
    }
    List<Field> leaked =
        usual.keySet().stream()
            .filter(field -> !Objects.equals(usual.get(field), after.get(field)))
            .toList();
    return leaked.isEmpty()
        ? Observation.of(0, "each has their own")
        : Observation.of(
            leaked.size(),
            "one player's " + leaked.get(0).title() + " turned up in the next one's save");
  }

  private static Map<Field, Object> secondSave(Tour tour, Set<String> raised) {
    Stage stage = tour.stage;
    Server server = tour.open();
    arrive(tour, server, User.FIRST);
    for (Slot field : new Memory(server).fieldsOf(User.FIRST)) {
      if (field.key() instanceof String name && raised.contains(name)) {
        if (field.get() instanceof Double number) {
          field.set(number + 1);
        } else if (field.get() instanceof Table list && list.next(0) == 0 && !list.isFrozen()) {
          list.set(1.0, "RareItem");
        }
      }
    }
    arrive(tour, server, SECOND);
    stage.await(tour.findings().knowledge().needsAutosave() ? CalmVisit.UNTIL_AUTOSAVE : 0);
    stage.finish();
    Map<Field, Object> leaves = new LinkedHashMap<>();
    for (SaveKey key : tour.findings().knowledge().learned().keys()) {
      leaves.putAll(Leaves.of(key, key.valueFor(SECOND, stage.world().backend())));
    }
    return leaves;
  }

  /** A returning player's save is so old that it has none of the inner tables. */
  private static void arrive(Tour tour, Server server, User user) {
    Stage stage = tour.stage;
    Backend backend = stage.world().backend();
    stage.join(server, user);
    for (SaveKey key : stage.knowledge().learned().keys()) {
      if (key.valueFor(user, backend) instanceof Map<?, ?> save) {
        Map<?, ?> old = new LinkedHashMap<>(save);
        old.values().removeIf(value -> value instanceof Map || value instanceof List);
        backend.write(key.addressFor(user, backend), old, Version.Labels.NONE);
      }
    }
    stage.settle();
  }
}
