package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Item;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Notes all that a join lets the player see after the load, with the way there and the constants in
 * it.
 */
final class Notices extends FailingPlan {
  final Set<List<Object>> notices = new HashSet<>();
  final Set<FunctionThing> entered = new HashSet<>();
  boolean keepsTrying;
  boolean callsMissingCode;

  private final boolean fails;
  private Effect.@Nullable Request load;

  Notices(TrialVisit trial, boolean fails) {
    super(trial, Fault.OUTAGE);
    this.fails = fails;
  }

  @Override
  public Outcome outcome(Operation operation, List<Address> addresses) {
    return fails ? super.outcome(operation, addresses) : Outcome.SUCCEEDS;
  }

  @Override
  public Value stored(List<Address> addresses) {
    return Value.UNKNOWN;
  }

  @Override
  public void onEnter(FunctionThing function) {
    super.onEnter(function);
    entered.add(function);
  }

  @Override
  public void onEffect(Effect effect) {
    if (effect instanceof Effect.Request read
        && read.operation().reads()
        && isAboutSave(read.addresses())) {
      load = read;
    }
    callsMissingCode |= load != null && effect instanceof Effect.MissingCall;
  }

  @Override
  public void onStall() {
    Context here = walker().context();
    keepsTrying |=
        load != null && (here.kind() != Context.Kind.LOOP || load.context().isWithin(here));
  }

  @Override
  public void onCall(Call call) {
    String name = call.name();
    if (name.startsWith("Fire")
        || name.equals("InvokeClient")
        || name.startsWith("Teleport")
        || name.equals("Clone")) {
      note(call.site(), call.arguments());
    } else if (name.equals("SetAttribute") && isReadByClient(call.arguments().first().pattern())) {
      note(call.site(), call.arguments());
    }
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    if (key.pattern().equals("Text")
        || key.pattern().equals("Visible")
        || key.pattern().equals("Enabled")
        || (key.pattern().equals("Name") && isReadByClient(value.pattern()))) {
      note(target, Values.of(value));
    }
  }

  private boolean isReadByClient(String name) {
    return load != null && world.flow().program().clientsMention(name);
  }

  /** A new player's state differs from a loaded one in many flags, and few of them are news. */
  private static boolean isAboutSaving(String field) {
    String name = field.toLowerCase(Locale.ROOT);
    return name.contains("sav")
        || name.contains("load")
        || name.contains("persist")
        || name.contains("readonly");
  }

  private static void addConstant(Value value, List<Object> notice) {
    Atom only = value.single();
    if (only == Atom.Basic.TRUE || only == Atom.Basic.FALSE || only == Atom.Basic.NIL) {
      notice.add(only);
    } else if (only instanceof Atom.Text text) {
      notice.add(text.pattern());
    }
  }

  private void note(Site site, Values arguments) {
    List<Object> notice = new ArrayList<>(List.of(site));
    notice.addAll(walker().context().sites());
    for (int i = 0; i < arguments.size(); i++) {
      addConstant(arguments.get(i), notice);
      for (Item item :
          arguments.get(i).single() instanceof Obj table && walker().memory().owns(table)
              ? walker().entries(arguments.get(i))
              : List.<Item>of()) {
        if (item.value().is(Atom.Basic.TRUE) || item.value().is(Atom.Basic.FALSE)) {
          if (isAboutSaving(item.key().pattern())) {
            addConstant(item.value(), notice);
          }
        }
      }
    }
    if (load != null) {
      notices.add(notice);
    }
  }
}
