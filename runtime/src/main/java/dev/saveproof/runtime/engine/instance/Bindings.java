package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.engine.service.MemoryStoreMembers;
import dev.saveproof.runtime.engine.service.Messaging;
import dev.saveproof.runtime.engine.service.PlayerMembers;
import dev.saveproof.runtime.engine.service.ReceiptHandlers;
import dev.saveproof.runtime.engine.service.Remotes;
import dev.saveproof.runtime.engine.service.ServiceMembers;
import dev.saveproof.runtime.engine.store.DataStoreMembers;
import dev.saveproof.runtime.engine.store.ListingMembers;
import dev.saveproof.runtime.engine.store.Pages;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members that have behaviour of their own, by declaring class and name. */
public final class Bindings {
  /** A method. Its own arguments start at index 1. */
  public interface Method {
    @Nullable Object call(Instance self, Args args);
  }

  /** A method without results. */
  public interface Action {
    void run(Instance self, Args args);
  }

  /** A computed property. */
  public interface Getter {
    @Nullable Object get(Instance self);
  }

  static final Bindings ALL = new Bindings();

  private final Map<String, Method> methods = new HashMap<>();
  private final Map<String, Getter> getters = new HashMap<>();

  private Bindings() {
    TreeMembers.bind(this);
    AttributeMembers.bind(this);
    ServiceMembers.bind(this);
    SceneMembers.bind(this);
    PlayerMembers.bind(this);
    Remotes.bind(this);
    DataStoreMembers.bind(this);
    ListingMembers.bind(this);
    Pages.bind(this);
    MemoryStoreMembers.bind(this);
    Messaging.bind(this);
    ReceiptHandlers.bind(this);
  }

  /** Binds one or more members, written as {@code Class.Member} or {@code Class.One|Other}. */
  public void method(String members, Method body) {
    expand(members).forEach(member -> methods.put(member, body));
  }

  @Nullable Method method(String className, String member) {
    return methods.get(className + "." + member);
  }

  public void action(String members, Action body) {
    method(
        members,
        (self, args) -> {
          body.run(self, args);
          return Values.NONE;
        });
  }

  public void getter(String members, Getter body) {
    expand(members).forEach(member -> getters.put(member, body));
  }

  @Nullable Getter getter(String className, String member) {
    return getters.get(className + "." + member);
  }

  private static Stream<String> expand(String members) {
    int names = members.indexOf('.') + 1;
    return Stream.of(members.substring(names).split("\\|", -1))
        .map(name -> members.substring(0, names) + name);
  }
}
