package dev.saveproof.game.disk;

import java.util.List;

/** Where the entries of one tree come from. */
interface Storage {
  List<Entry> list(Entry folder);

  default boolean has(Entry folder, String name) {
    return folder.child(name) != null;
  }

  byte[] read(Entry file);

  /** The entry that is the same file without going through a link, if the tree has one. */
  default Entry original(Entry file) {
    return file;
  }
}
