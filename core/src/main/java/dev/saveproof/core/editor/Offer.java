package dev.saveproof.core.editor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be done about a finding. */
public record Offer(Problem problem, @Nullable Repair repair, List<Change> allowComment) {}
