/**
 * Runs the trials on every core and weighs what they show. A loss counts only if a calm visit keeps
 * the same field, and a scenario holds only if its fault fired. Start at {@link
 * dev.saveproof.runtime.judge.Judge}.
 */
package dev.saveproof.runtime.judge;
