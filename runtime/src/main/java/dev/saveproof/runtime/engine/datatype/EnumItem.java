package dev.saveproof.runtime.engine.datatype;

import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.Vm;
import org.jspecify.annotations.Nullable;

/** One item of an {@link EnumType}. */
public final class EnumItem extends HostObject {
  private final EnumType type;
  private final String name;
  private final double value;

  EnumItem(EnumType type, String name, double value) {
    this.type = type;
    this.name = name;
    this.value = value;
  }

  public String name() {
    return name;
  }

  double value() {
    return value;
  }

  @Override
  public String typeName() {
    return "EnumItem";
  }

  @Override
  public Object index(Vm vm, @Nullable Object key) {
    return switch (key instanceof String member ? member : "") {
      case "Name" -> name;
      case "Value" -> value;
      case "EnumType" -> type;
      case "IsA" -> new HostFunction("IsA", args -> type.describe(vm).equals(args.get(1)));
      default -> throw Datatypes.noMember(vm, key, describe(vm));
    };
  }

  @Override
  public String describe(Vm vm) {
    return "Enum." + type.describe(vm) + "." + name;
  }
}
