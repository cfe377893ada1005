package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.engine.ApiTable;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Stacks;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A class of Instances, with its inherited members. Immutable, and built on first use. */
final class EngineClass {
  private static final ApiTable TABLE = new ApiTable(EngineClass.class, "classes.txt");
  private static final Map<String, EngineClass> BUILT = new ConcurrentHashMap<>();

  private final String name;
  private final Set<String> lineage = new HashSet<>();
  private final Map<String, Member> members = new HashMap<>();

  private EngineClass(String name) {
    this.name = name;
    // A class that is newer than the table is taken for a plain Instance.
    List<String> words = TABLE.has(name) ? TABLE.wordsOf(name) : List.of("Instance");
    if (!words.get(0).equals("-")) {
      EngineClass parent = named(words.get(0));
      lineage.addAll(parent.lineage);
      members.putAll(parent.members);
    }
    lineage.add(name);
    List<String> declared = words.subList(1, words.size());
    for (String word : declared) {
      declare(word.split(":", -1));
    }
    for (String word : declared) {
      aliasLegacySpelling(word.split(":", -1)[1]);
    }
  }

  static boolean exists(String name) {
    return TABLE.has(name);
  }

  static EngineClass named(String name) {
    EngineClass known = BUILT.get(name);
    if (known == null) {
      known = new EngineClass(name);
      if (exists(name)) {
        BUILT.putIfAbsent(name, known);
      }
    }
    return known;
  }

  private void declare(String[] parts) {
    String member = parts[1];
    String type = parts[2];
    members.put(
        member,
        switch (parts[0]) {
          case "P" ->
              new Member(
                  Member.Kind.PROPERTY, member, type, null, Bindings.ALL.getter(name, member));
          case "E" -> new Member(Member.Kind.EVENT, member, type, null, null);
          case "C" -> new Member(Member.Kind.CALLBACK, member, type, null, null);
          default ->
              new Member(
                  Member.Kind.METHOD,
                  member,
                  type,
                  method(member, type, parts[0].equals("Y")),
                  null);
        });
  }

  private HostFunction method(String member, String type, boolean yields) {
    Bindings.Method bound = Bindings.ALL.method(name, member);
    Bindings.Method body = bound != null ? bound : Defaults.method(member, type, yields);
    return new HostFunction(
        member,
        args -> {
          if (args.get(0) instanceof Instance self && self.isA(name)) {
            return body.call(self, args);
          }
          String problem = "Expected ':' not '.' calling member function " + member;
          if (yields && name.endsWith("DataStore")) {
            Server server = Server.of(args);
            server
                .world()
                .journal()
                .note(
                    server,
                    Journal.Topic.INVALID_REQUEST,
                    null,
                    problem,
                    Stacks.current(args.vm()));
          }
          throw new LuauError(problem);
        });
  }

  private void aliasLegacySpelling(String member) {
    Member modern = legacyMember(member);
    if (modern != null) {
      members.put(member, modern);
    }
  }

  /** The member that a deprecated lower-case spelling such as {@code userId} stands for. */
  @Nullable Member legacyMember(String spelling) {
    return spelling.isEmpty() || !Character.isLowerCase(spelling.charAt(0))
        ? null
        : members.get(Character.toUpperCase(spelling.charAt(0)) + spelling.substring(1));
  }

  String name() {
    return name;
  }

  boolean isA(String className) {
    return lineage.contains(className);
  }

  @Nullable Member member(String memberName) {
    return members.get(memberName);
  }
}
