package dev.saveproof.analyzer.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one walk has written. Every write goes on a trail, so that a branch costs only what it
 * changes: it is walked, noted, undone, and later merged with its alternatives.
 */
public final class Memory {
  /** The cells that one path changed, with their values at its end. */
  public static final class Changes {
    private static final Changes NONE = new Changes(0);

    private Cell[] cells;
    private Value[] values;
    private int size;

    private Changes(int room) {
      cells = new Cell[room];
      values = new Value[room];
    }

    private void add(Cell cell, Value value) {
      if (size == cells.length) {
        cells = Arrays.copyOf(cells, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
      }
      cells[size] = cell;
      values[size++] = value;
    }
  }

  /** This walk's cells for holders that it did not make. */
  private final IdentityHashMap<Holder, Map<Object, Cell>> shadows = new IdentityHashMap<>();

  /** Each cell written, with the value that it had before. */
  private final Changes trail = new Changes(8);

  private int stamp;

  /** Stands for the contents as they are. Each change drops it. */
  private @Nullable Object state;

  /** Makes a new holder this walk's own. */
  public <H extends Holder> H adopt(H holder) {
    holder.home = this;
    holder.birth = mark();
    if (holder instanceof Obj) {
      holder.life = new Cell(null);
      set(holder.life, Value.TRUE);
    }
    return holder;
  }

  public boolean owns(Holder holder) {
    return holder.home == this;
  }

  /** The table that this walk copied a table from, through any number of copies; else itself. */
  public Obj originalOf(Obj table) {
    Obj original = table;
    while (owns(original) && original.source() != null) {
      original = original.source();
    }
    return original;
  }

  public boolean hasMadeSince(int mark, Holder holder) {
    return owns(holder) && holder.birth >= mark;
  }

  private @Nullable Map<Object, Cell> cells(Holder holder) {
    return owns(holder) ? holder.cells : shadows.get(holder);
  }

  /** Includes {@link Atom.Basic#UNTOUCHED} if some path has not written it. */
  public Value get(Holder holder, Object key) {
    Map<Object, Cell> cells = cells(holder);
    Cell cell = cells == null ? null : cells.get(key);
    return cell == null ? Value.UNTOUCHED : cell.value;
  }

  /** The keys that this walk has written, on any path, oldest first. */
  public List<Object> keys(Holder holder) {
    Map<Object, Cell> cells = cells(holder);
    return cells == null ? List.of() : new ArrayList<>(cells.keySet());
  }

  public void set(Holder holder, Object key, Value value) {
    Map<Object, Cell> cells = cells(holder);
    if (cells == null) {
      cells = new LinkedHashMap<>();
      if (owns(holder)) {
        holder.cells = cells;
      } else {
        shadows.put(holder, cells);
      }
    }
    Cell cell = cells.get(key);
    if (cell == null) {
      cell = new Cell(owns(holder) ? holder.life : null);
      cells.put(key, cell);
    }
    set(cell, value);
  }

  private void set(Cell cell, Value value) {
    state = null;
    trail.add(cell, cell.value);
    cell.value = value;
  }

  /** A point to come back to. */
  public int mark() {
    return trail.size;
  }

  public void undo(int mark) {
    state = null;
    while (trail.size > mark) {
      trail.size--;
      trail.cells[trail.size].value = trail.values[trail.size];
    }
  }

  /**
   * Lets what was written since a mark stand on every path, so that no branch pays for it again.
   */
  public void keep(int mark) {
    trail.size = mark;
  }

  public Changes changesSince(int mark) {
    if (trail.size <= mark) {
      return Changes.NONE;
    }
    Changes changes = new Changes(trail.size - mark);
    stamp++;
    for (int i = mark; i < trail.size; i++) {
      Cell cell = trail.cells[i];
      if (cell.stamp != stamp) {
        cell.stamp = stamp;
        changes.add(cell, cell.value);
      }
    }
    return changes;
  }

  /** Goes to the state that any of these paths from the current one can end in. */
  public void merge(List<Changes> paths) {
    int room = 0;
    for (int path = 0; path < paths.size(); path++) {
      room += paths.get(path).size;
    }
    if (room == 0) {
      return;
    }
    Changes merged = new Changes(room);
    stamp++;
    for (Changes path : paths) {
      for (int i = 0; i < path.size; i++) {
        if (path.cells[i].stamp != stamp) {
          path.cells[i].stamp = stamp;
          merged.add(path.cells[i], Value.NONE);
        }
      }
    }
    for (Changes path : paths) {
      addPath(path, merged);
    }
    for (int i = 0; i < merged.size; i++) {
      set(merged.cells[i], merged.values[i]);
    }
  }

  private void addPath(Changes path, Changes merged) {
    stamp++;
    for (int i = 0; i < path.size; i++) {
      path.cells[i].stamp = stamp;
      path.cells[i].seen = path.values[i];
    }
    for (int i = 0; i < merged.size; i++) {
      Cell cell = merged.cells[i];
      // A path on which an object was never made says nothing about its fields.
      if (cell.life == null || onPath(cell.life).has(Atom.Basic.TRUE)) {
        merged.values[i] = merged.values[i].or(onPath(cell));
      }
    }
  }

  private Value onPath(Cell cell) {
    return cell.stamp == stamp ? cell.seen : cell.value;
  }

  /** Whether a cell that held a number at the mark has changed since. */
  public boolean hasCountedSince(int mark) {
    return !countersSince(mark).isEmpty();
  }

  /** Forgets the values of such cells. */
  public void widenSince(int mark) {
    for (Cell counter : countersSince(mark)) {
      set(counter, counter.value.widened());
    }
  }

  private List<Cell> countersSince(int mark) {
    List<Cell> counters = new ArrayList<>();
    stamp++;
    for (int i = mark; i < trail.size; i++) {
      Cell cell = trail.cells[i];
      if (cell.stamp != stamp
          && trail.values[i].has(Atom.Num.class)
          && cell.value.has(Atom.Num.class)) {
        counters.add(cell);
      }
      cell.stamp = stamp;
    }
    return counters;
  }

  /** The marks of a value and of everything that this walk has put inside it. */
  public long deepMarks(Value value) {
    long marks = value.marks();
    for (Atom atom : value.atomArray()) {
      if (atom instanceof Obj table && table.kind() == Obj.Kind.TABLE) {
        marks |= marksInside(table);
      }
    }
    return marks;
  }

  private long marksInside(Obj root) {
    if (state == null) {
      state = new Object();
    }
    if (root.markedIn == state) {
      return root.marksInside;
    }
    long marks = 0;
    Object search = new Object();
    List<Obj> found = new ArrayList<>();
    found.add(root);
    root.foundBy = search;
    for (int i = 0; i < found.size(); i++) {
      Obj table = found.get(i);
      Map<Object, Cell> cells = cells(table);
      if (table.markedIn == state) {
        marks |= table.marksInside;
      } else if (cells != null) {
        for (Map.Entry<Object, Cell> cell : cells.entrySet()) {
          Value inside = cell.getKey() == Obj.METATABLE ? Value.NONE : cell.getValue().value;
          marks |= inside.marks();
          for (Atom atom : inside.atomArray()) {
            if (atom instanceof Obj inner
                && inner.kind() == Obj.Kind.TABLE
                && inner.foundBy != search) {
              inner.foundBy = search;
              found.add(inner);
            }
          }
        }
      }
    }
    root.markedIn = state;
    root.marksInside = marks;
    return marks;
  }
}
