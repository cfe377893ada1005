package dev.saveproof.game.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Comment;
import dev.saveproof.grammar.tree.Stat;
import java.util.Arrays;
import java.util.List;

/** What a script's text says about its kind, where its name does not. */
public enum Clues {
  MODULE,
  SERVER,
  CLIENT,
  /** Written for a runtime other than Roblox. */
  TOOL,
  NONE;

  private static final List<String> SERVER_ONLY =
      List.of(
          "OnServerEvent",
          "OnServerInvoke",
          "FireClient",
          "FireAllClients",
          "BindToClose",
          "ProcessReceipt");
  private static final List<String> CLIENT_ONLY =
      List.of(
          "LocalPlayer",
          "OnClientEvent",
          "FireServer",
          "InvokeServer",
          "UserInputService",
          "RenderStepped");

  /** Weaker than the above, since using these from a client is a mistake that people make. */
  private static final List<String> MEANT_FOR_SERVER =
      List.of("DataStoreService", "ServerScriptService", "ServerStorage");

  static Clues in(Text file) {
    Chunk chunk = file.parse().chunk();
    if (chunk != null && yieldsValue(chunk.main().body())) {
      return MODULE;
    }
    byte[] bytes = file.bytes().clone();
    if (chunk != null) {
      for (Comment comment : chunk.comments()) {
        Arrays.fill(bytes, comment.start(), comment.end(), (byte) ' ');
      }
    }
    String code = new String(bytes, ISO_8859_1);
    if (chunk == null && code.stripTrailing().substring(lastLineOf(code)).startsWith("return ")) {
      return MODULE;
    }
    if (code.contains("@lune/") || code.contains("@lute/")) {
      return TOOL;
    }
    if (mentions(code, SERVER_ONLY)) {
      return SERVER;
    }
    if (mentions(code, CLIENT_ONLY)) {
      return CLIENT;
    }
    return mentions(code, MEANT_FOR_SERVER) ? SERVER : NONE;
  }

  private static int lastLineOf(String code) {
    return code.stripTrailing().lastIndexOf('\n') + 1;
  }

  private static boolean yieldsValue(Block body) {
    for (Stat statement : body.statements()) {
      if ((statement instanceof Stat.Declare declare && declare.isExported())
          || (statement instanceof Stat.LocalFunction function && function.isExported())
          || (statement instanceof Stat.ClassDeclaration type && type.isExported())) {
        return true;
      }
    }
    return endsByReturningValue(body);
  }

  private static boolean endsByReturningValue(Block body) {
    Stat last = body.last();
    if (last instanceof Stat.Do block) {
      return endsByReturningValue(block.body());
    }
    if (last instanceof Stat.If choice) {
      return choice.otherwise() != null && endsByReturningValue(choice.clauses().get(0).body());
    }
    return last instanceof Stat.Return result && !result.values().isEmpty();
  }

  private static boolean mentions(String code, List<String> words) {
    for (String word : words) {
      if (code.contains(word)) {
        return true;
      }
    }
    return false;
  }
}
