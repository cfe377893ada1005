package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.Profiler;
import dev.saveproof.runtime.vm.StackFrame;
import dev.saveproof.runtime.vm.Vm;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where the work of a long, calm visit goes, and what in that visit bears on saving. */
final class Workload implements Profiler {
  private static final int STEPS_PER_SAMPLE = 500;
  private static final int STEPS_PER_HOST_CALL = 10;

  private final Bystanders bystanders;
  private final Stage stage;
  private final Server server;

  /** By the bystanders that were running, outermost first. */
  private final Map<List<Location>, Long> costs = new LinkedHashMap<>();

  /** The functions with a part in saving that were in memory. */
  private final Set<Location> made = new HashSet<>();

  /** Those near the stores that were called. */
  private final Set<Location> ran = new HashSet<>();

  private @Nullable Closure lastCaller;
  private long calls;
  private long total;

  /** Begins the visit. */
  Workload(Setup setup, Bystanders bystanders) {
    this.bystanders = bystanders;
    this.stage = new Stage(Knowledge.none(setup));
    stage.world().setProfiler(this);
    this.server = stage.open();
    stage.arrive(server, User.FIRST);
  }

  /** Stays for the timers, and leaves. */
  Workload finish() {
    stage.await(CalmVisit.UNTIL_AUTOSAVE);
    server
        .vm()
        .walk(
            slot -> {
              if (slot.get() instanceof Closure function
                  && !function.isChunk()
                  && bystanders.isInvolved(function)) {
                made.add(function.location());
              }
            });
    stage.finish();
    return this;
  }

  @Override
  public void hostCalled(Vm vm, @Nullable Closure caller) {
    if (caller != null
        && !caller.equals(lastCaller)
        && bystanders.isNearStores(caller)
        && bystanders.isInvolved(caller)) {
      ran.add(caller.location());
    }
    lastCaller = caller;
    long now = vm.steps() + STEPS_PER_HOST_CALL * ++calls;
    if (now - total > STEPS_PER_SAMPLE) {
      costs.merge(runningBystanders(vm), now - total, Long::sum);
      total = now;
    }
  }

  private List<Location> runningBystanders(Vm vm) {
    Deque<Location> chain = new ArrayDeque<>();
    List<StackFrame> stack = vm.stack();
    for (int i = 0; i < stack.size(); i++) {
      if (stack.get(i).function() instanceof Closure function) {
        // A script can be left out whole. A module must return something.
        boolean isModule = function.isChunk() && i < stack.size() - 1;
        if (isModule || !bystanders.includes(function)) {
          break;
        }
        chain.addFirst(function.declaration());
      }
    }
    return List.copyOf(chain);
  }

  /** In steps of the VM, roughly. */
  long total() {
    return total;
  }

  Map<List<Location>, Long> costs() {
    return costs;
  }

  boolean loadsASave() {
    return stage.world().runaway() == null
        && stage.world().journal().requestsFor(User.FIRST).stream().anyMatch(Request::hasRead);
  }

  /** Whether this visit did all that another did about saving, and had no errors of its own. */
  boolean matches(Workload other) {
    return loadsASave()
        && traces().containsAll(other.traces())
        && other.troubles().containsAll(troubles());
  }

  /** As text, since a script with an emptied function is another program. */
  private Set<String> traces() {
    Set<String> traces = new HashSet<>();
    made.forEach(function -> traces.add("made " + function));
    ran.forEach(function -> traces.add("ran " + function));
    for (Request request : stage.world().journal().requests()) {
      traces.add(
          request.call()
              + " "
              + request.address().store()
              + " "
              + request.end()
              + " "
              + request.stack());
    }
    return traces;
  }

  private Set<String> troubles() {
    Evidence evidence = new Evidence();
    evidence.observe(stage);
    return evidence.troubles().stream().map(Journal.Entry::text).collect(Collectors.toSet());
  }
}
