package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;

/**
 * The place where a request's failure is caught.
 *
 * @param site the {@code pcall}, or the call that makes the promise
 * @param request the first request that it protects
 * @param isIgnored whether the failure is neither tested, logged nor handed on
 */
public record Catch(Site site, Effect.Request request, boolean isIgnored) {}
