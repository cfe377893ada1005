package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Attributes and tags. */
final class AttributeMembers {
  private AttributeMembers() {}

  static void bind(Bindings bind) {
    bind.method("Instance.GetAttribute", AttributeMembers::get);
    bind.action("Instance.SetAttribute", AttributeMembers::set);
    bind.method(
        "Instance.GetAttributeChangedSignal",
        (self, args) -> self.signal("attribute " + args.string(1)));
    bind.method(
        "Instance.GetAttributes",
        (self, args) -> {
          Table attributes = args.vm().newTable();
          self.attributes().forEach(attributes::set);
          return attributes;
        });
    bindTags(bind, "Instance", 0);
    bindTags(bind, "CollectionService", 1);
    bind.method(
        "CollectionService.GetTagged",
        (self, args) -> {
          self.server().scheduler().metGap();
          List<Instance> tagged = tags(self).with(args.string(1));
          Instance workspace = self.server().dataModel().service("Workspace");
          boolean isMadeUp = tagged.isEmpty() && self.server().world().conditions().isGenerous();
          return args.vm()
              .newList(
                  isMadeUp ? Gaps.samples(Placeholder.under(workspace, args.string(1))) : tagged);
        });
    bind.method(
        "CollectionService.GetInstanceAddedSignal",
        (self, args) -> tags(self).signal(args.string(1), true));
    bind.method(
        "CollectionService.GetInstanceRemovedSignal",
        (self, args) -> tags(self).signal(args.string(1), false));
  }

  private static @Nullable Object get(Instance self, Args args) {
    Object value = self.attributes().get(args.string(1));
    if (value == null && self.node() != null) {
      self.server().scheduler().metGap();
    }
    return value;
  }

  private static void set(Instance self, Args args) {
    Object value = args.get(2);
    if (value instanceof Table || value instanceof LuauFunction) {
      throw new LuauError(Values.type(value) + " is not a supported attribute type");
    }
    self.setAttribute(args.string(1), value);
  }

  /** The same methods exist on the Instance itself, and on the service with it as an argument. */
  private static void bindTags(Bindings bind, String owner, int at) {
    Function<Args, Instance> subject = args -> args.object(at, Instance.class, "Instance");
    bind.action(
        owner + ".AddTag",
        (self, args) -> tags(self).add(subject.apply(args), args.string(at + 1)));
    bind.action(
        owner + ".RemoveTag",
        (self, args) -> tags(self).remove(subject.apply(args), args.string(at + 1)));
    bind.method(
        owner + ".HasTag",
        (self, args) -> tags(self).of(subject.apply(args)).contains(args.string(at + 1)));
    bind.method(
        owner + ".GetTags", (self, args) -> args.vm().newList(tags(self).of(subject.apply(args))));
  }

  private static Tags tags(Instance any) {
    return any.server().dataModel().tags();
  }
}
