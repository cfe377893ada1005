package dev.saveproof.core.editor;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.allow.Allowance;
import dev.saveproof.analyzer.layout.ClientSuspects;
import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.Luau;
import dev.saveproof.rules.RuleOutcome;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One place as it was last analysed, and what each rule said of it. */
final class PlaceAnalysis {
  final Revision revision;
  final Analysis analysis;
  final Map<String, RuleOutcome> outcomes = new HashMap<>();

  PlaceAnalysis(Revision revision, Game game) {
    this.revision = revision;
    analysis = new Analysis(game);
  }

  /** Whether any of this place's own scripts has another text in a later revision. */
  boolean isEditedIn(Revision later) {
    Set<Path> edited = revision.changedIn(later.texts());
    return !edited.isEmpty()
        && analysis.game().scripts().stream()
            .anyMatch(script -> edited.contains(script.file().path()));
  }

  /** The outcomes for a later revision of this place, or null if they could differ there. */
  @Nullable Map<String, RuleOutcome> carriedTo(Revision later, Game game) {
    Set<Path> edited = revision.changedIn(later.texts());
    List<Script> before = analysis.game().scripts();
    if (before.size() != game.scripts().size()) {
      return null;
    }
    for (int i = 0; i < before.size(); i++) {
      Script old = before.get(i);
      Script now = game.scripts().get(i);
      if (!standsAlike(old, now)
          || (edited.contains(now.file().path()) && !isHarmless(old, now.file()))) {
        return null;
      }
    }
    Map<Path, SourceFile> files = new HashMap<>();
    game.scripts().forEach(script -> files.put(script.file().path(), script.file()));
    Carrier carrier = new Carrier(files, edited);
    Map<String, RuleOutcome> carried = new HashMap<>();
    outcomes.forEach((rule, outcome) -> carried.put(rule, carrier.carry(outcome)));
    return carrier.isFaithful() ? carried : null;
  }

  /** Without a project, a script's text decides where it stands, and can move others too. */
  private static boolean standsAlike(Script old, Script now) {
    if (old.role() != now.role() || !old.file().path().equals(now.file().path())) {
      return false;
    }
    GameNode one = old.node();
    GameNode other = now.node();
    while (one != null && other != null && one.name().equals(other.name())) {
      one = one.parent();
      other = other.parent();
    }
    return one == null && other == null;
  }

  private boolean isHarmless(Script old, SourceFile edited) {
    SourceFile file = old.file();
    return isPlain(file)
        && isPlain(edited)
        && file.ownership() == edited.ownership()
        && Objects.equals(file.library(), edited.library())
        && ((analysis.world().flow().program().isUnaffected(old, edited)
                && !isClientSuspect(old, edited))
            || Luau.haveSameTokens(file.bytes(), edited.bytes()));
  }

  private boolean isClientSuspect(Script old, SourceFile edited) {
    ClientSuspects suspects = ClientSuspects.of(analysis);
    return suspects.includes(old, old.file()) || suspects.includes(old, edited);
  }

  /** Syntax errors and comments for saveproof are reported wherever they are. */
  private static boolean isPlain(SourceFile file) {
    return file.parse().error() == null && Allowance.in(file).isEmpty();
  }
}
