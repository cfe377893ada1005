package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A write of a player save that gives no user ids, and so clears any that the key had. */
public record UntaggedWrite(Effect.Request write) {
  /** Notes whether any path gives user ids, and whether any writes at all. */
  private static final class Tagging extends Plan {
    boolean stores;
    boolean tags;

    @Override
    public void onRequest(Effect.Request request, Values arguments, Values written) {
      stores = request.storesValue();
      tags = written.get(1).canBeTruthy() && !isWrittenEmpty(written.get(1));
    }

    /** {@code {}} where it is passed or returned, so that nothing can have filled it. */
    private static boolean isWrittenEmpty(Value ids) {
      Site made = ids.single() instanceof Obj table ? table.site() : null;
      Node user = made == null ? null : made.parent();
      return made != null
          && made.node() instanceof Expr.Table list
          && list.items().isEmpty()
          && (Syntax.isCall(user)
              || (user instanceof Stat.Return statement && statement.values().size() > 1));
    }
  }

  public static List<UntaggedWrite> all(Analysis analysis, PlayerSave save) {
    Map<List<Object>, Effect.Request> untagged = new LinkedHashMap<>();
    Set<List<Object>> tagged = new HashSet<>();
    for (Effect.Request write :
        save.address().isOrdered() ? List.<Effect.Request>of() : save.writes()) {
      List<Object> form = List.of(write.site(), write.transform());
      Tagging tagging = new Tagging();
      if (!untagged.containsKey(form) && !tagged.contains(form)) {
        new Walker(analysis.world(), tagging).run(write);
      }
      if (tagging.tags) {
        tagged.add(form);
      } else if (tagging.stores) {
        untagged.put(form, write);
      }
    }
    List<UntaggedWrite> writes = new ArrayList<>();
    for (Effect.Request write : untagged.values()) {
      // A transform that drops what another write gives is a fault of its own.
      if (tagged.isEmpty() || write.operation() == Operation.SET) {
        writes.add(new UntaggedWrite(write));
      }
    }
    return writes;
  }
}
