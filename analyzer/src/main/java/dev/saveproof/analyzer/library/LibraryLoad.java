package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.DataLibrary;

/** A call with which the game has a library load a save. */
public record LibraryLoad(DataLibrary library, Site site) {}
