package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.Local;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The locals, loops and function that are in force at the current token. */
final class Scopes {
  private final TokenWindow tokens;

  /** Locals in the order of their declaration, and the same chained by hash, newest first. */
  private final Pile<Binding> visible = new Pile<>();

  private @Nullable Binding[] byHash = new Binding[64];

  /** Locals that have been read but do not yet belong to a node. */
  private final Pile<Local> pending = new Pile<>();

  private Frame function = new Frame(null, true, 0);
  private int localCount;

  /** How many of the visible locals lie outside the enclosing type function. */
  private int hidden;

  Scopes(TokenWindow tokens) {
    this.tokens = tokens;
  }

  int localCount() {
    return localCount;
  }

  void forgetLocalsFrom(int id) {
    localCount = id;
  }

  int enter() {
    return visible.size();
  }

  void leave(int scope) {
    while (visible.size() > scope) {
      Binding binding = visible.pop();
      byHash[binding.hash & (byHash.length - 1)] = binding.older;
    }
  }

  int markPending() {
    return pending.size();
  }

  void addPending(int start, Word name, @Nullable String typeName) {
    pending.push(new Local(localCount++, start, start + name.text.length(), name.text, typeName));
  }

  /** A method's {@code self} is not written, so its span is empty. */
  void addSelf() {
    int at = tokens.previousEnd();
    pending.push(new Local(localCount++, at, at, Word.SELF.text, null));
  }

  void declarePending(int mark, boolean isConstant) {
    for (int i = mark; i < pending.size(); i++) {
      if (visible.size() == byHash.length) {
        grow();
      }
      Binding binding = new Binding(pending.get(i), visible.size(), isConstant);
      visible.push(binding);
      link(binding);
    }
  }

  List<Local> takePending(int mark) {
    return pending.take(mark);
  }

  Local popPending() {
    return pending.pop();
  }

  private void grow() {
    byHash = new Binding[4 * byHash.length];
    for (int i = 0; i < visible.size(); i++) {
      link(visible.get(i));
    }
  }

  private void link(Binding binding) {
    int slot = binding.hash & (byHash.length - 1);
    binding.older = byHash[slot];
    byHash[slot] = binding;
  }

  /** The local that a name token refers to, or null for a global. */
  @Nullable Local resolve(Lexeme name) {
    Binding binding = find(name.word.text, name.word.hash);
    if (binding == null) {
      return null;
    }
    if (binding.position < hidden) {
      throw name.failure(
          "a type function cannot use the outer local " + Wording.quote(name.word.text));
    }
    return binding.local;
  }

  boolean isConstant(Local local) {
    Binding binding = find(local.name(), local.name().hashCode());
    return binding != null && binding.isConstant;
  }

  private @Nullable Binding find(String name, int hash) {
    Binding binding = byHash[hash & (byHash.length - 1)];
    while (binding != null && !(binding.hash == hash && binding.local.name().equals(name))) {
      binding = binding.older;
    }
    return binding;
  }

  /** Puts every local so far out of reach, and returns what {@link #showLocals} takes. */
  int hideLocals() {
    int before = hidden;
    hidden = visible.size();
    return before;
  }

  void showLocals(int before) {
    hidden = before;
  }

  void enterFunction(int parameters, boolean isVariadic) {
    function = new Frame(function, isVariadic, enter());
    declarePending(parameters, false);
  }

  void leaveFunction() {
    leave(function.scope);
    function = Objects.requireNonNull(function.outer);
  }

  boolean isInMainFunction() {
    return function.outer == null;
  }

  boolean isVariadic() {
    return function.isVariadic;
  }

  void enterLoop() {
    function.loops++;
  }

  void leaveLoop() {
    function.loops--;
  }

  boolean isInLoop() {
    return function.loops > 0;
  }

  private static final class Binding {
    final Local local;
    final int hash;
    final int position;
    final boolean isConstant;
    @Nullable Binding older;

    Binding(Local local, int position, boolean isConstant) {
      this.local = local;
      this.position = position;
      this.isConstant = isConstant;
      hash = local.name().hashCode();
    }
  }

  private static final class Frame {
    final @Nullable Frame outer;
    final boolean isVariadic;
    final int scope;
    int loops;

    Frame(@Nullable Frame outer, boolean isVariadic, int scope) {
      this.outer = outer;
      this.isVariadic = isVariadic;
      this.scope = scope;
    }
  }
}
