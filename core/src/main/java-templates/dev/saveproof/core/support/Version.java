package dev.saveproof.core.support;

/** The version of saveproof, filled in by the build. */
public final class Version {
  public static final String CURRENT = "${project.version}";

  private Version() {}
}
