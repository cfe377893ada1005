package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about what a walk saw. */
final class Effects {
  private Effects() {}

  /** Whether a loop goes round again. */
  static boolean repeats(Site loop, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Repeat && effect.site().equals(loop)) {
        return true;
      }
    }
    return false;
  }

  /** The first request that stores something in a save. */
  static Effect.@Nullable Request writeOf(PlayerSave save, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Request write && write.storesValue() && save.isSavedBy(write)) {
        return write;
      }
    }
    return null;
  }

  /** The calls and loops on the way to an effect, and its own site. */
  static List<Site> sitesTo(Effect effect) {
    List<Site> sites = new ArrayList<>();
    for (Context link : effect.context().chain()) {
      if (link.depth() > 1) {
        sites.add(link.site());
      }
    }
    sites.add(effect.site());
    return sites;
  }
}
