package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** What {@code newproxy} makes: an object whose behaviour is all in its metatable. */
public final class Userdata {
  private final @Nullable Table metatable;

  public Userdata(@Nullable Table metatable) {
    this.metatable = metatable;
  }

  @Nullable Table metatable() {
    return metatable;
  }
}
