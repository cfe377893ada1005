package dev.saveproof.analyzer.platform;

/** Why the engine starts a thread. */
public enum Trigger {
  /** A script starts, or a module is first required. */
  START,
  JOIN,
  CHARACTER,
  LEAVE,
  CLOSE,
  FRAME,
  CHANGE,
  REMOTE,
  RECEIPT,
  /** Any other signal or callback. */
  EVENT,
  /** Nothing known: the function is exported, and no caller is in sight. */
  EXPORT;

  /** What a signal, or a callback property, of this name stands for. */
  public static Trigger ofMember(String name) {
    return switch (name) {
      case "PlayerAdded" -> JOIN;
      case "CharacterAdded", "CharacterAppearanceLoaded" -> CHARACTER;
      case "PlayerRemoving" -> LEAVE;
      case "OnClose", "Close" -> CLOSE;
      case "Heartbeat", "Stepped", "PreSimulation", "PostSimulation", "PreAnimation" -> FRAME;
      case "Changed",
          "AttributeChanged",
          "HealthChanged",
          "GetPropertyChangedSignal",
          "GetAttributeChangedSignal",
          "Touched" ->
          CHANGE;
      case "OnServerEvent", "OnServerInvoke" -> REMOTE;
      case "ProcessReceipt" -> RECEIPT;
      default -> EVENT;
    };
  }

  /** As {@link #ofMember}, knowing whether it belongs to a player or to the Players service. */
  public static Trigger ofSignal(String name, boolean ofPlayer, boolean ofPlayers) {
    if (ofPlayer && (name.equals("AncestryChanged") || name.equals("Destroying"))) {
      return LEAVE;
    }
    if (ofPlayers && name.equals("ChildAdded")) {
      return JOIN;
    }
    return ofPlayers && name.equals("ChildRemoved") ? LEAVE : ofMember(name);
  }

  /** Whether assigning a function to this property makes the engine call it. */
  public static boolean isCallback(String property) {
    return switch (property) {
      case "OnServerInvoke", "OnInvoke", "ProcessReceipt", "OnClose" -> true;
      default -> false;
    };
  }
}
