package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Join handlers that load no save, and may be there to take a lock. */
final class Doormen {
  private final Map<FunctionThing, Entry> handlers = new LinkedHashMap<>();

  private Doormen(Analysis analysis) {
    for (Effect effect : analysis.effects()) {
      if (effect instanceof Effect.Request write
          && write.trigger() == Trigger.JOIN
          && Marks.has(write.valueMarks(), Marks.SERVER)
          && write.addresses().get(0).namesPlayer()) {
        handlers.putIfAbsent(write.context().entry().function(), write.context().entry());
      }
    }
    for (Entry handler : MemoryStores.of(analysis).handlersOf("PlayerAdded")) {
      handlers.putIfAbsent(handler.function(), handler);
    }
    for (PlayerSave save : analysis.playerSaves()) {
      for (Effect.Request load : save.loads()) {
        handlers.remove(load.context().entry().function());
      }
    }
  }

  static List<Entry> of(Analysis analysis) {
    return new ArrayList<>(analysis.facts(Doormen.class, Doormen::new).handlers.values());
  }
}
