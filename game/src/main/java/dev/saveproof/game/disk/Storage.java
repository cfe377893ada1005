package dev.saveproof.game.disk;

import java.util.List;

/** Where the entries of one tree come from. */
interface Storage {
  List<Entry> list(Entry folder);

  boolean has(Entry folder, String name);

  byte[] read(Entry file);

  /** The entry that is the same file without going through a link, if the tree has one. */
  Entry original(Entry file);
}
