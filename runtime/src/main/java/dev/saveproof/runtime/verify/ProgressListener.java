package dev.saveproof.runtime.verify;

/** Hears how far a verification has come. Calls come from any thread, but one at a time. */
@FunctionalInterface
public interface ProgressListener {
  ProgressListener NONE = (activity, done, total) -> {};

  /**
   * Tells of a step.
   *
   * @param activity a scenario's id, or a few words on the probing that comes first
   * @param total the runs planned, or 0 while that is not known yet
   */
  void progressed(String activity, int done, int total);
}
