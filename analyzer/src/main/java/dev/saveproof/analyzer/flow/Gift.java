package dev.saveproof.analyzer.flow;

/** Something that a call gives to a module which is missing or does not parse. */
public record Gift(String module, Thing given) {}
