package dev.saveproof.analyzer.value;

import dev.saveproof.analyzer.flow.FunctionThing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The arguments or results of a call. Those past the end are nil. Immutable. */
public final class Values {
  public static final Values NONE = new Values(new Value[0]);
  private static final int UNKNOWN_COUNT = 3;

  private final Value[] values;

  private Values(Value[] values) {
    this.values = values;
  }

  public static Values of(Value... values) {
    return new Values(values);
  }

  public static Values unknown(long marks) {
    return all(Value.UNKNOWN.marked(marks));
  }

  /** As many values as anyone takes, all alike. */
  public static Values all(Value value) {
    Value[] values = new Value[UNKNOWN_COUNT];
    Arrays.fill(values, value);
    return new Values(values);
  }

  public int size() {
    return values.length;
  }

  public Value get(int index) {
    return index < values.length ? values[index] : Value.NIL;
  }

  public Value first() {
    return get(0);
  }

  public Values drop(int count) {
    if (count >= values.length) {
      return NONE;
    }
    Value[] rest = new Value[values.length - count];
    System.arraycopy(values, count, rest, 0, rest.length);
    return new Values(rest);
  }

  public Values after(Value head) {
    return of(head).then(this);
  }

  public Values then(Values tail) {
    if (values.length == 0) {
      return tail;
    }
    Value[] both = new Value[values.length + tail.values.length];
    System.arraycopy(values, 0, both, 0, values.length);
    System.arraycopy(tail.values, 0, both, values.length, tail.values.length);
    return new Values(both);
  }

  public Values or(Values other) {
    Value[] both = new Value[Math.max(values.length, other.values.length)];
    for (int i = 0; i < both.length; i++) {
      both[i] = get(i).or(other.get(i));
    }
    return new Values(both);
  }

  public Values marked(long marks) {
    if (marks == 0) {
      return this;
    }
    Value[] all = new Value[values.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = values[i].marked(marks);
    }
    return new Values(all);
  }

  public long marks() {
    long marks = 0;
    for (Value value : values) {
      marks |= value.marks();
    }
    return marks;
  }

  /** The functions among them. */
  public List<FunctionThing> functions() {
    List<FunctionThing> functions = new ArrayList<>();
    for (Value value : values) {
      if (value.single() instanceof Atom.Closure closure) {
        functions.add(closure.function());
      }
    }
    return functions;
  }
}
