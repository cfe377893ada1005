package dev.saveproof.game;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instance that exists when a server starts. Compared by identity. */
public interface GameNode {
  /** As in Luau strings, each char is one byte of the name's UTF-8. */
  String name();

  String className();

  @Nullable GameNode parent();

  /** In a stable order. */
  List<GameNode> children();

  /** The first child of that name. */
  @Nullable GameNode child(String name);

  @Nullable Script script();

  /** Properties of simple types: each value is a Boolean, a Double or a String of bytes. */
  Map<String, Object> properties();

  /** Each value is as for {@link #properties}, or a {@link Datatype}. */
  Map<String, Object> attributes();

  /** A value of a type such as Vector3, whose parts are not kept. */
  record Datatype(String name) {}

  /** The tags of CollectionService, as strings of bytes. */
  List<String> tags();

  /** What a property such as an ObjectValue's Value points to, if a place or model file says. */
  @Nullable GameNode reference(String property);

  /**
   * Whether its contents are missing from disk or unreadable, as for packages not yet installed.
   */
  boolean isUnknown();
}
