package dev.saveproof.analyzer.platform;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a method of an engine object does, where that matters here. */
public enum Method {
  GET_SERVICE("GetService", "FindService", "service"),
  FIND_CHILD("FindFirstChild", "findFirstChild"),
  WAIT_FOR_CHILD("WaitForChild"),
  FIND_ANCESTOR("FindFirstAncestor", "FindFirstAncestorOfClass", "FindFirstAncestorWhichIsA"),
  CHILDREN("GetChildren", "children", "getChildren"),
  DESCENDANTS("GetDescendants"),
  CLONE("Clone", "clone"),
  DESTROY("Destroy", "Remove", "remove"),
  GET_ATTRIBUTE("GetAttribute"),
  SET_ATTRIBUTE("SetAttribute"),
  ADD_TAG("AddTag"),
  REMOVE_TAG("RemoveTag"),
  HAS_TAG("HasTag"),
  CHANGE_SIGNAL("GetPropertyChangedSignal", "GetAttributeChangedSignal"),
  ALL_PLAYERS("GetPlayers", "getPlayers"),
  FIND_PLAYER("GetPlayerByUserId", "GetPlayerFromCharacter"),
  KICK("Kick"),
  CONNECT("Connect", "connect", "Once", "ConnectParallel"),
  DISCONNECT("Disconnect", "disconnect"),
  AWAIT_SIGNAL("Wait", "wait"),
  FIRE("Fire"),
  INVOKE("Invoke"),
  BIND_TO_CLOSE("BindToClose"),
  BIND_RECEIPTS("BindReceiptHandler"),
  STORE("GetDataStore", "GetGlobalDataStore"),
  ORDERED_STORE("GetOrderedDataStore"),
  MEMORY_STORE("GetHashMap", "GetSortedMap", "GetQueue"),
  BUDGET("GetRequestBudgetForRequestType"),
  /** False on a live server. */
  IS_OFFLINE("IsStudio", "IsClient", "IsRunMode", "IsEdit"),
  /** True on a live server. */
  IS_LIVE("IsServer", "IsRunning"),
  CLOCK("GetServerTimeNow"),
  NEW_GUID("GenerateGUID"),
  ENCODE("JSONEncode"),
  DECODE("JSONDecode"),
  /** Sends its arguments away, and keeps nothing on the server. */
  SEND("FireClient", "FireAllClients"),
  OTHER;

  private static final Map<String, Method> BY_NAME = new HashMap<>();

  static {
    for (Method method : values()) {
      for (String name : method.names) {
        BY_NAME.put(name, method);
      }
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  Method(String... names) {
    this.names = List.of(names);
  }

  public static Method named(String name) {
    return BY_NAME.getOrDefault(name, OTHER);
  }
}
