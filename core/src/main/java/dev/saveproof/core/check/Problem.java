package dev.saveproof.core.check;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The findings that a person should read as one: a rule's, and those that share their cause. */
public final class Problem {
  private final Diagnostic lead;
  private final List<Diagnostic> repeats = new ArrayList<>();
  private final Map<String, List<Diagnostic>> consequences = new LinkedHashMap<>();

  public Problem(Diagnostic lead) {
    this.lead = lead;
  }

  /** Takes findings worst first, and gives problems in the same order. */
  public static List<Problem> fold(List<Diagnostic> diagnostics) {
    List<Problem> problems = new ArrayList<>();
    Map<List<Object>, Problem> byRule = new HashMap<>();
    Map<List<Object>, Problem> byLine = new HashMap<>();
    for (Diagnostic found : diagnostics) {
      String rule = found.rule().id();
      List<List<Object>> lines = linesOf(found);
      Problem cause = null;
      for (int i = 0; i < lines.size() && cause == null; i++) {
        cause = byLine.get(lines.get(i));
      }
      List<Object> kind = List.of(rule, found.level(), found.isInStaleCopy());
      Problem problem = byRule.get(kind);
      if (cause != null && !cause.lead.rule().id().equals(rule)) {
        problem = cause;
        problem.consequencesOf(rule).add(found);
      } else if (problem != null) {
        problem.repeats.add(found);
      } else {
        problem = new Problem(found);
        problems.add(problem);
        byRule.put(kind, problem);
      }
      for (List<Object> line : lines) {
        byLine.putIfAbsent(line, problem);
      }
    }
    return problems;
  }

  /** The lines of a finding's story, each with its rule's family. */
  private static List<List<Object>> linesOf(Diagnostic found) {
    String family = Triage.family(found.rule().id());
    List<List<Object>> lines = new ArrayList<>();
    lines.add(List.of(family, found.span().file(), found.span().line()));
    for (Step step : found.finding().trace()) {
      Span span = step.span();
      lines.add(List.of(family, span.file(), span.line()));
    }
    return lines;
  }

  private List<Diagnostic> consequencesOf(String rule) {
    List<Diagnostic> alike = consequences.get(rule);
    if (alike == null) {
      alike = new ArrayList<>();
      consequences.put(rule, alike);
    }
    return alike;
  }

  /** The worst, which tells the story. */
  public Diagnostic lead() {
    return lead;
  }

  /** The same rule's findings at other places. */
  public List<Diagnostic> repeats() {
    return repeats;
  }

  /** The findings of other rules that have the same cause, rule by rule. */
  public List<List<Diagnostic>> consequences() {
    return List.copyOf(consequences.values());
  }

  /** How many findings it stands for. */
  public int size() {
    int size = 1 + repeats.size();
    for (List<Diagnostic> alike : consequences.values()) {
      size += alike.size();
    }
    return size;
  }
}
