package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Values;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members with which scripts find their way around the tree. */
final class TreeMembers {
  private TreeMembers() {}

  static void bind(Bindings bind) {
    bind.getter("Instance.Name", Instance::name);
    bind.getter("Instance.Parent", Instance::parent);
    bind.getter("Object.ClassName", Instance::className);
    bind.method("Object.IsA", (self, args) -> self.isA(args.string(1)));
    bind.method(
        "Object.GetPropertyChangedSignal",
        (self, args) -> self.signal(args.string(1) + " changed"));
    bind.method("Instance.GetFullName", (self, args) -> self.fullName());
    bind.method(
        "Instance.GetChildren|children", (self, args) -> args.vm().newList(Gaps.listed(self)));
    bind.method(
        "Instance.GetDescendants",
        (self, args) -> args.vm().newList(self.children().descendants()));
    bind.method(
        "Instance.IsDescendantOf",
        (self, args) -> args.get(1) instanceof Instance other && self.isDescendantOf(other));
    bind.method(
        "Instance.IsAncestorOf",
        (self, args) -> args.get(1) instanceof Instance other && other.isDescendantOf(self));
    bind.method("Instance.Clone", (self, args) -> Cloning.deep(self));
    bind.action("Instance.Destroy", (self, args) -> self.destroy());
    bind.action("Instance.Remove", (self, args) -> self.setParent(null));
    bind.action(
        "Instance.ClearAllChildren",
        (self, args) -> List.copyOf(self.children().all()).forEach(Instance::destroy));
    bindSearches(bind);
  }

  private static void bindSearches(Bindings bind) {
    bind.method("Instance.FindFirstChild", TreeMembers::findFirstChild);
    bind.method(
        "Instance.WaitForChild",
        (self, args) -> {
          String name = childName(args);
          Instance child = self.children().named(name);
          return child != null
              ? child
              : Gaps.await(args, self, name, args.number(2, Double.POSITIVE_INFINITY));
        });
    bindSearch(
        bind,
        "FindFirstChildOfClass",
        TreeMembers::below,
        (each, name) -> each.className().equals(name));
    bindSearch(bind, "FindFirstChildWhichIsA", TreeMembers::below, Instance::isA);
    bindSearch(
        bind,
        "FindFirstDescendant",
        (self, args) -> self.children().descendants(),
        (each, name) -> each.name().equals(name));
    bindSearch(
        bind, "FindFirstAncestor", TreeMembers::above, (each, name) -> each.name().equals(name));
    bindSearch(
        bind,
        "FindFirstAncestorOfClass",
        TreeMembers::above,
        (each, name) -> each.className().equals(name));
    bindSearch(bind, "FindFirstAncestorWhichIsA", TreeMembers::above, Instance::isA);
  }

  private static void bindSearch(
      Bindings bind,
      String method,
      BiFunction<Instance, Args, List<Instance>> scope,
      BiPredicate<Instance, String> matches) {
    bind.method(
        "Instance." + method,
        (self, args) -> {
          Instance found = first(scope.apply(self, args), args.string(1), matches);
          if (found == null && !self.isScriptMade()) {
            self.server().scheduler().metGap();
          }
          return found;
        });
  }

  private static @Nullable Instance findFirstChild(Instance self, Args args) {
    String name = childName(args);
    Instance child = self.children().named(name);
    if (child == null && Values.isTruthy(args.get(2))) {
      child =
          first(self.children().descendants(), name, (each, wanted) -> each.name().equals(wanted));
    }
    return child != null ? child : Gaps.find(self, name);
  }

  private static String childName(Args args) {
    if (args.isNil(1)) {
      throw new LuauError("Argument 1 missing or nil");
    }
    return args.vm().describe(args.get(1));
  }

  private static List<Instance> below(Instance self, Args args) {
    return Values.isTruthy(args.get(2)) ? self.children().descendants() : self.children().all();
  }

  private static List<Instance> above(Instance self, Args args) {
    return Stream.iterate(self.parent(), Objects::nonNull, Instance::parent).toList();
  }

  private static @Nullable Instance first(
      List<Instance> candidates, String name, BiPredicate<Instance, String> matches) {
    for (Instance candidate : candidates) {
      if (matches.test(candidate, name)) {
        return candidate;
      }
    }
    return null;
  }
}
