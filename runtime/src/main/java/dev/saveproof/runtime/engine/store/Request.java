package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Stacks;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.vm.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One data store request, and what has become of it so far. */
public final class Request {
  /** The kinds of call. */
  public enum Call {
    GET("GetAsync", 301),
    SET("SetAsync", 302),
    INCREMENT("IncrementAsync", 303),
    UPDATE("UpdateAsync", 304),
    LIST("a listing", 305),
    REMOVE("RemoveAsync", 306),
    GET_VERSION("GetVersionAsync", 301),
    REMOVE_VERSION("RemoveVersionAsync", 306);

    private final String title;
    private final int queueFullCode;

    Call(String title, int queueFullCode) {
      this.title = title;
      this.queueFullCode = queueFullCode;
    }

    public String title() {
      return title;
    }

    int queueFullCode() {
      return queueFullCode;
    }

    /** Whether the script learns what is stored. */
    public boolean reads() {
      return this == GET || this == UPDATE || this == LIST || this == GET_VERSION;
    }

    public boolean writes() {
      return this == SET || this == INCREMENT || this == UPDATE || this == REMOVE;
    }
  }

  /** How a request ended, as its script saw it. It may have been applied all the same. */
  public enum End {
    SUCCEEDED,
    FAILED,
    /** A budget's queue was full, or a limit was passed. */
    DROPPED,
    /** Its server stopped first. */
    CUT_OFF
  }

  private final Server server;
  private final Call call;
  private final Address address;
  private final @Nullable User user;
  private final List<Location> stack;
  private final double begunAt;
  private @Nullable End end;
  private double endedAt = Double.NaN;
  private double readAt = Double.NaN;
  private double appliedAt = Double.NaN;
  private @Nullable Object found;
  private @Nullable Object written;
  private boolean wasQueued;
  private Version.Labels labelsFound = Version.Labels.NONE;
  private Version.Labels labelsWritten = Version.Labels.NONE;

  Request(Server server, Call call, Address address) {
    this.server = server;
    this.call = call;
    this.address = address;
    this.user = address.user();
    this.stack = Stacks.current(server.vm());
    this.begunAt = now();
  }

  private double now() {
    return server.world().clock().now();
  }

  void markQueued() {
    wasQueued = true;
  }

  void markRead(@Nullable Object value) {
    readAt = now();
    found = value;
  }

  void markApplied(@Nullable Version replaced, @Nullable Object value, Version.Labels labels) {
    appliedAt = now();
    found = replaced == null ? null : replaced.value();
    labelsFound = replaced == null ? Version.Labels.NONE : replaced.labels();
    labelsWritten = labels;
    written = value;
  }

  void markEnded(End how) {
    end = how;
    endedAt = now();
  }

  public Server server() {
    return server;
  }

  public Call call() {
    return call;
  }

  public Address address() {
    return address;
  }

  public @Nullable User user() {
    return user;
  }

  /** The script lines that made it, innermost first. */
  public List<Location> stack() {
    return stack;
  }

  public double begunAt() {
    return begunAt;
  }

  /** Null while it is under way. */
  public @Nullable End end() {
    return end;
  }

  public double endedAt() {
    return endedAt;
  }

  public boolean wasQueued() {
    return wasQueued;
  }

  public boolean hasRead() {
    return !Double.isNaN(readAt);
  }

  public double readAt() {
    return readAt;
  }

  /** Whether it changed what is stored. */
  public boolean wasApplied() {
    return !Double.isNaN(appliedAt);
  }

  /** Whether its write cleared the key's user ids or metadata. */
  public boolean droppedLabels() {
    return written != null && labelsWritten.dropAnyOf(labelsFound);
  }

  /** Whether its write carried the id of the user whom its key names. */
  public boolean isTagged() {
    return user != null && labelsWritten.userIds().contains(user.id());
  }

  public double appliedAt() {
    return appliedAt;
  }

  /** The stored value that it read or replaced. */
  public @Nullable Object found() {
    return found;
  }

  public @Nullable Object written() {
    return written;
  }
}
