/**
 * The scenarios. Each is a {@link dev.saveproof.runtime.scenario.Playbook} of trials, and a trial
 * is a short script for a stage. What the trials show is weighed in {@code judge}.
 */
package dev.saveproof.runtime.scenario;
