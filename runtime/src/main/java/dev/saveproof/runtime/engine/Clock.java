package dev.saveproof.runtime.engine;

import java.util.PriorityQueue;

/** Virtual time: a queue of what happens next. Idle time costs nothing. */
public final class Clock {
  /** The Unix time at which every world begins: a Wednesday morning, far from any daily reset. */
  public static final double EPOCH = 1_768_381_200;

  private record Event(double time, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return time != other.time
          ? Double.compare(time, other.time)
          : Long.compare(order, other.order);
    }
  }

  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private double now;
  private long planned;

  /** Seconds since the world began. */
  public double now() {
    return now;
  }

  public double unixTime() {
    return EPOCH + now;
  }

  /** Events planned for the same moment happen in the order in which they were planned. */
  void at(double time, Runnable action) {
    events.add(new Event(time > now ? time : now, planned++, action));
  }

  public void after(double seconds, Runnable action) {
    at(now + seconds, action);
  }

  /** Runs the next event, or moves to the deadline and returns false if none is due by then. */
  boolean step(double deadline) {
    Event next = events.peek();
    if (next == null || next.time > deadline) {
      now = Math.max(now, deadline);
      return false;
    }
    events.remove();
    now = next.time;
    next.action.run();
    return true;
  }
}
