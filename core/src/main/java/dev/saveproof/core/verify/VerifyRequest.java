package dev.saveproof.core.verify;

import dev.saveproof.runtime.verify.VerifyOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to verify, and how.
 *
 * @param place the name of one place, where the path holds several
 */
public record VerifyRequest(Path path, @Nullable String place, VerifyOptions options) {}
