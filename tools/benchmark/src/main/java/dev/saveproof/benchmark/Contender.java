package dev.saveproof.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A command to time.
 *
 * @param command its words, given a game's folder
 * @param finished the exit statuses with which it did the whole job
 */
record Contender(
    String name,
    Path workingFolder,
    Function<String, List<String>> command,
    Set<Integer> finished) {}
