package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import dev.saveproof.analyzer.save.VisitPlan;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Item;
import dev.saveproof.grammar.tree.Expr;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An ordinary visit, which shows what a save is written as and whether a version is part of it. */
final class ShapePlan extends VisitPlan {
  private static final int MAX_STARTS = 3;
  private static final int MAX_DEPTH = 2;

  /** From a table that the load has given a player, whether new or not. */
  private static final long KEPT = Marks.LOADED | Marks.STORED;

  Effect.@Nullable Request tableWrite;
  @Nullable Site anyVersion;

  /** Whether code that is missing has a say in what is written. */
  boolean hasUnseenPart;

  /** Whether the names of some fields are not known. */
  boolean hasUnnamedFields;

  boolean isVersionText;

  /** The version fields that the game looks at or sets, and does not only carry along. */
  private final Set<String> tended = new LinkedHashSet<>();

  private final Set<String> written = new LinkedHashSet<>();
  private final Set<String> varying = new HashSet<>();
  private final PlayerSave save;
  private boolean hasWritten;

  ShapePlan(Analysis analysis, PlayerSave save) {
    super(analysis, save);
    this.save = save;
    Visit visit = Visit.join(this);
    List<Context> starts = visit.laterStarts();
    for (int i = 0; i < Math.min(starts.size(), MAX_STARTS) && (i == 0 || !hasWritten); i++) {
      visit.tryOut(starts.get(i));
    }
  }

  /** The field that holds the schema's version, if the game does anything with one. */
  @Nullable String versionField() {
    for (String field : tended) {
      if (hasWritten && written.contains(field) && !varying.contains(field)) {
        return field;
      }
    }
    return null;
  }

  /** So that the locks that a save tests do not stop it. */
  @Override
  public Value stored(List<Address> addresses) {
    return isAboutSave(addresses) ? Value.UNKNOWN.marked(Marks.LOADED) : Value.UNKNOWN;
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    if (anyVersion == null && !tended.isEmpty()) {
      anyVersion = walker().site(expr);
    }
    return value;
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    if (key.single() instanceof Atom.Text name
        && VersionNames.isSchemaVersion(name.pattern())
        && !key.hasMark(Marks.LOOPS)
        && Marks.has(walker().deepMarks(base), KEPT)) {
      tended.add(name.pattern());
    }
    return result;
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    if (key.single() instanceof Atom.Text name && base.hasMark(KEPT)) {
      note(name.pattern(), value, target, !key.hasMark(Marks.LOOPS));
    }
  }

  private void note(String field, Value value, Site site, boolean isSet) {
    if (!VersionNames.canBeVersion(field) || value.truthy().single() instanceof Obj) {
      return;
    }
    anyVersion = anyVersion == null ? site : anyVersion;
    if (VersionNames.isSchemaVersion(field)) {
      written.add(field);
      isVersionText |= value.has(Atom.Text.class);
      if (value.hasMark(Marks.CLOCK | Marks.SERVER | Marks.RANDOM)) {
        varying.add(field);
      }
      if (isSet) {
        tended.add(field);
      }
    }
  }

  @Override
  public void onCall(Call call) {
    if (call.name().equals("SetMetadata")) {
      look(call.arguments().first(), call.site(), 0);
    } else if (Method.named(call.name()) == Method.ENCODE) {
      walker().note(Method.ENCODE, call.arguments().first());
    }
  }

  @Override
  public void onEffect(Effect effect) {
    hasUnseenPart |=
        effect instanceof Effect.Gap
            || (effect instanceof Effect.MissingCall && effect.context().isInTransform());
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values values) {
    if (!request.writes(save.address())) {
      return;
    }
    Value value = values.first();
    if (!value.has(Obj.class) && value.isVague()) {
      value = walker().noted(Method.ENCODE);
    }
    hasWritten |= save.isSavedBy(request);
    if (look(value, request.site(), 0) && save.isSavedBy(request) && tableWrite == null) {
      tableWrite = request;
    }
    look(values.get(2), request.site(), 0);
  }

  /** Seeks a version among the fields of some tables, and tells whether they have any. */
  private boolean look(Value value, Site write, int depth) {
    boolean hasFields = false;
    for (Atom atom : value.atoms()) {
      if (atom instanceof Obj table && table.kind() == Obj.Kind.TABLE) {
        for (Item item : walker().entries(Value.of(table))) {
          hasFields = true;
          hasUnnamedFields |= depth == 0 && item.key().isVague() && !item.key().hasMark(KEPT);
          if (item.key().single() instanceof Atom.Text name) {
            // A table that is made for the write puts its own version on whatever was loaded.
            boolean isStamp = depth == 0 && !value.hasMark(KEPT) && !item.value().hasMark(KEPT);
            note(
                name.pattern(), item.value(), table.site() == null ? write : table.site(), isStamp);
            if (depth < MAX_DEPTH) {
              look(item.value(), write, depth + 1);
            }
          }
        }
      }
    }
    return hasFields;
  }
}
