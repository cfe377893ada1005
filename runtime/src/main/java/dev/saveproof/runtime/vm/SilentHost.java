package dev.saveproof.runtime.vm;

/** The host of a VM that runs no script and only builds tables for others to copy. */
final class SilentHost implements Host {
  @Override
  public void print(String line) {}

  @Override
  public double unixTime() {
    return 0;
  }

  @Override
  public double clock() {
    return 0;
  }
}
