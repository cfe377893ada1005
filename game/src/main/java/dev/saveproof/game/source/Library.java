package dev.saveproof.game.source;

import java.util.List;

/**
 * A well-known library, recognised by its main script.
 *
 * @param includesChildren whether the scripts below the main one belong to the library too
 * @param usesDataStores if not, a script that opens a data store has only had it pasted in
 * @param phrases from its insides, which code that merely uses it has no reason to hold
 */
record Library(
    String name, boolean includesChildren, boolean usesDataStores, List<String> phrases) {}
