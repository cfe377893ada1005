package dev.saveproof.core.init;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code init} did. Paths are absolute.
 *
 * @param game the game's folder
 * @param project the Rojo project that maps the files, if there is one
 * @param example absent where it would displace the game's own receipt handler
 * @param created the files that were not there before
 * @param receiptHandler a script of the game's that handles receipts
 * @param savesAlready whether the game's scripts use data stores
 */
public record Installation(
    Path game,
    @Nullable Path project,
    Path module,
    @Nullable Path example,
    List<Path> created,
    @Nullable Path receiptHandler,
    boolean savesAlready) {}
