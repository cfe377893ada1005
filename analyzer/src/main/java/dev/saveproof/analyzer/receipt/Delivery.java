package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A walk in which a receipt is delivered to one handler, and what the handler answers. */
abstract class Delivery extends Plan {
  /** From the receipt's PurchaseId. */
  static final long ID = Marks.spare(0);

  /** From what the player paid. */
  static final long PRICE = Marks.spare(1);

  /**
   * From a read after the join. Unlike with {@link Marks#STORED}, its lock may be this server's.
   */
  static final long STORED = Marks.spare(3);

  /** No string of bytes equals it. */
  private static final String PURCHASE_ID = "\u0110";

  private static final Atom DATA = new Atom.Text("Data");
  private static final Value PROFILE_DATA =
      Value.of(
          new Atom.Named(
              new Thing.External(Library.DATA, DataLibrary.PROFILE_STORE.title(), "Data")));

  final Analysis analysis;
  final Set<DataLibrary> libraries = new HashSet<>();
  private final Entry handler;
  private final Walker walker;
  private boolean isJoining;

  /** The answer of {@code PurchaseGranted} on a focused path, if there is one. */
  private @Nullable Site focusedGrant;

  private @Nullable Site latestGrant;
  private boolean isDelivering;

  Delivery(Analysis analysis, Entry handler) {
    this.analysis = analysis;
    this.handler = handler;
    for (LibraryLoad load : LibrarySaves.of(analysis).loads()) {
      libraries.add(load.library());
    }
    walker = new Walker(analysis.world(), this);
  }

  /** Loads all of the player's saves. */
  void join() {
    isJoining = true;
    Set<FunctionThing> done = new HashSet<>();
    for (PlayerSave save : analysis.playerSaves()) {
      for (Effect.Request load : save.loads()) {
        Entry entry = load.context().entry();
        if (done.add(entry.function())) {
          walker.run(entry);
        }
      }
    }
    isJoining = false;
  }

  /** Returns where the handler grants the purchase on a focused path, if it can. */
  @Nullable Site deliver() {
    Map<Object, Value> fields = new LinkedHashMap<>();
    fields.put("PlayerId", Value.of(Patterns.USER_ID));
    fields.put("PurchaseId", Value.of(PURCHASE_ID).marked(ID));
    fields.put("CurrencySpent", Value.SOME.marked(PRICE));
    for (String other :
        List.of("ProductId", "PlaceIdWherePurchased", "CurrencyType", "ProductPurchaseChannel")) {
      fields.put(other, Value.SOME);
    }
    Obj receipt = walker().memory().adopt(Obj.madeAt(Obj.Kind.TABLE, handler.site(), ""));
    fields.forEach((name, value) -> walker().memory().set(receipt, name, value));
    focusedGrant = null;
    latestGrant = null;
    isDelivering = true;
    walker().run(World.withArguments(handler, Values.of(Value.of(receipt))));
    isDelivering = false;
    return focusedGrant;
  }

  boolean isDelivering() {
    return isDelivering;
  }

  /** What tells one step of a handler from another, in any walk. */
  static List<Site> wayTo(Context context, Site site) {
    List<Site> way = context.sites();
    way.add(site);
    return way;
  }

  static boolean isId(Value value) {
    return value.hasMark(ID) && value.pattern().contains(PURCHASE_ID);
  }

  /** Whether a request is for a record of the purchase, which says nothing of what it gave. */
  static boolean isHistory(List<Address> addresses) {
    return addresses.get(0).key().contains(PURCHASE_ID);
  }

  boolean isSave(List<Address> addresses) {
    for (PlayerSave save : analysis.playerSaves()) {
      if (save.address().canMatchAny(addresses) && !isHistory(addresses)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The data library that a call goes to. Lapis hands its documents over in promises, out of sight.
   */
  @Nullable DataLibrary libraryOf(Call call) {
    if (!isDelivering) {
      return null;
    }
    boolean isDocument =
        call.target().isVague()
            && libraries.contains(DataLibrary.LAPIS)
            && (call.name().equals("write") || call.name().equals("save"));
    return isDocument ? DataLibrary.LAPIS : LibraryWrites.libraryOf(call.target());
  }

  /** In a game with profiles, the {@code Data} of something unknown is a profile's. */
  @Override
  public Value onIndex(Value base, Value key, Value result) {
    boolean hasProfiles =
        libraries.contains(DataLibrary.PROFILE_STORE)
            || libraries.contains(DataLibrary.PROFILE_SERVICE);
    return hasProfiles && base.isVague() && !base.has(Obj.class) && key.is(DATA)
        ? PROFILE_DATA.marked(result.marks())
        : result;
  }

  /** Signals that are fired by the handlers of signals can lead through all of a game. */
  @Override
  public @Nullable Values standIn(Call call) {
    for (Context link = walker.context();
        link != null && Method.named(call.name()) == Method.FIRE;
        link = link.parent()) {
      if (link.kind() == Context.Kind.THREAD
          && link.site().node() instanceof Expr.MethodCall outer
          && Method.named(outer.name()) == Method.FIRE) {
        return Values.NONE;
      }
    }
    return null;
  }

  boolean receivesLoaded(Location location) {
    for (PlayerSave save : analysis.playerSaves()) {
      if (analysis.saves().memoryOf(save).receivesLoaded(location)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean isPristine(Location location) {
    boolean isPlayers = location.isOfInstance() || location.isKeyedByPlayer();
    for (PlayerSave save : isPlayers ? analysis.playerSaves() : List.<PlayerSave>of()) {
      if (analysis.saves().memoryOf(save).setUp(location) != null) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean setsUp() {
    return isJoining;
  }

  @Override
  public boolean interleaves() {
    return false;
  }

  @Override
  public boolean isPlayerPresent() {
    return true;
  }

  @Override
  public Value stored(List<Address> addresses) {
    if (isHistory(addresses)) {
      return Value.NIL;
    }
    return Value.UNKNOWN.marked(isJoining ? Marks.LOADED : STORED);
  }

  /** Published code often has 0 where a product's id will be, and skips such products. */
  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    boolean asksIfSet =
        isDelivering
            && left.number() == 0
            && node instanceof Expr.Binary test
            && test.right() instanceof Expr.Num zero
            && zero.value() == 0
            && (result.is(Atom.Basic.TRUE) || result.is(Atom.Basic.FALSE))
            && (left.hasMark(Marks.MEMORY | Marks.LOOPS) || isConstant(test.left()));
    return asksIfSet ? result.or(Value.EITHER) : result;
  }

  private boolean isConstant(Expr expr) {
    Variable variable = walker.site(expr).outline().variable(expr);
    return variable != null && variable.definition() instanceof Expr.Num;
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    // What a test of the id decides is no copy of the id.
    return isId(value) ? value : value.unmarked(ID | PRICE);
  }

  @Override
  public void onReturn(Site statement, Values values) {
    if (!isDelivering
        || !walker().isFocused()
        || !grants(values.first())
        || isLookedUp(statement)) {
      return;
    }
    boolean isAnswer =
        walker().context().isInEntryThread()
            && analysis.world().flow().owner(statement) == handler.function();
    if (isAnswer && focusedGrant == null) {
      boolean isHandedOn =
          statement.node() instanceof Stat.Return answer && Syntax.isCall(answer.values().get(0));
      focusedGrant = isHandedOn && latestGrant != null ? latestGrant : statement;
    }
    latestGrant = latestGrant == null ? statement : latestGrant;
  }

  /**
   * A walk cannot tell the entries of a table of answers apart by {@code true} and {@code false}.
   */
  private static boolean isLookedUp(Site statement) {
    return statement.node() instanceof Stat.Return answer
        && answer.values().get(0) instanceof Expr.Index;
  }

  private static boolean grants(Value answer) {
    for (Atom atom : answer.atoms()) {
      if (atom instanceof Atom.Named named
          && named.thing() instanceof Thing.Standard item
          && (item.name().equals("Enum.ProductPurchaseDecision.PurchaseGranted")
              || item.name().equals("Enum.ReceiptDecision.Processed"))) {
        return true;
      }
    }
    return false;
  }
}
