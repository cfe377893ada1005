package dev.saveproof.runtime.engine;

/** A departure from the default, where Roblox's behaviour is unpredictable or undocumented. */
public enum Variant {
  HANDLERS_REVERSED("handlers", false, "a signal's handlers run newest first"),
  SCRIPTS_REVERSED("scripts", false, "the scripts start in the opposite order"),
  DEFERRED_SIGNALS("deferred", true, "signals are deferred (Workspace.SignalBehavior)"),
  NO_LEAVE_ON_CLOSE("noleave", true, "PlayerRemoving does not fire during a shutdown"),
  LEAVER_DESTROYED("destroyed", true, "a Player is destroyed as soon as they have left"),
  KICK_AT_ONCE("kick", true, "Kick removes the player before it returns"),
  JOIN_DURING_STARTUP("early", true, "a player joins while start-up code is still yielding"),
  SENT_WRITES_LAND("landing", true, "writes that were sent land after their server has stopped"),
  WRITES_OVERTAKE("overtake", true, "one server's writes to a key land out of order"),
  TRANSFORM_RERUNS("rerun", true, "a conflict makes each UpdateAsync transform run twice"),
  TRANSFORM_ERRORS_SILENT("silent", true, "UpdateAsync returns nil when its transform fails"),
  ODD_TABLES_REFUSED("strict", true, "mixed tables and arrays with holes cannot be stored"),
  ODD_VALUES_DROPPED("lenient", true, "values that cannot be stored are left out of a table"),
  ORDERED_LIST_BUDGET_ZERO("nobudget", true, "the budget for OrderedList always reads 0"),
  MESSAGES_LOST("lost", true, "MessagingService loses messages");

  private final String id;
  private final boolean isGuess;
  private final String assumption;

  Variant(String id, boolean isGuess, String assumption) {
    this.id = id;
    this.isGuess = isGuess;
    this.assumption = assumption;
  }

  /** Lower-case letters, for the name of a run. */
  public String id() {
    return id;
  }

  /** False for what Roblox itself calls unpredictable, which a game must withstand. */
  public boolean isGuess() {
    return isGuess;
  }

  /** Completes "if ...". */
  public String assumption() {
    return assumption;
  }
}
