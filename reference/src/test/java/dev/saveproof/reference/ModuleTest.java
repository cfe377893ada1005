package dev.saveproof.reference;

/** Tests that {@link SafeguardTest} runs again on broken copies of the module. */
abstract class ModuleTest {
  Source source = Source.SHIPPED;
}
