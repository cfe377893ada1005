package dev.saveproof.analyzer.effect;

/** Where a walk can begin again, under other assumptions. Only the walker knows what is inside. */
public interface Start {}
