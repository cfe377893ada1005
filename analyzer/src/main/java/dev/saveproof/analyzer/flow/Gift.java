package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;

/** Something that a call gives to a module which is missing or does not parse. */
public record Gift(Site call, String module, Thing given) {}
