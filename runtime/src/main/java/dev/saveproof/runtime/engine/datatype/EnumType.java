package dev.saveproof.runtime.engine.datatype;

import dev.saveproof.runtime.engine.ApiTable;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.Vm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An {@code Enum}, or the root that holds them all. Shared by every VM. */
public final class EnumType extends HostObject {
  static final EnumType ROOT = new EnumType("Enums");

  private static final ApiTable TABLE = new ApiTable(EnumType.class, "enums.txt");
  private static final Map<String, EnumType> BUILT = new ConcurrentHashMap<>();

  private final String name;
  private final List<EnumItem> documented = new ArrayList<>();
  private final Map<String, EnumItem> byName = new ConcurrentHashMap<>();

  private EnumType(String name) {
    this.name = name;
  }

  private static EnumType named(String name) {
    return BUILT.computeIfAbsent(
        name,
        unused -> {
          EnumType type = new EnumType(name);
          for (String word : TABLE.wordsOf(name)) {
            String[] parts = word.split(":", -1);
            type.documented.add(new EnumItem(type, parts[0], Double.parseDouble(parts[1])));
          }
          type.documented.forEach(item -> type.byName.put(item.name(), item));
          return type;
        });
  }

  /** An item that the table lacks may be a new one, so it exists all the same. */
  public static EnumItem item(String typeName, String itemName) {
    EnumType type = named(typeName);
    return type.byName.computeIfAbsent(itemName, unused -> new EnumItem(type, itemName, 0));
  }

  static @Nullable EnumItem firstItem(String typeName) {
    return TABLE.has(typeName) ? named(typeName).find(item -> true) : null;
  }

  private @Nullable EnumItem find(Predicate<EnumItem> matches) {
    return documented.stream().filter(matches).findFirst().orElse(null);
  }

  @Override
  public String typeName() {
    return equals(ROOT) ? "Enums" : "Enum";
  }

  @Override
  public Object index(Vm vm, @Nullable Object key) {
    String member = vm.describe(key);
    return switch (member) {
      case "GetEnumItems" -> new HostFunction(member, args -> args.vm().newList(documented));
      case "FromName" ->
          new HostFunction(member, args -> find(item -> item.name().equals(args.get(1))));
      case "FromValue" ->
          new HostFunction(member, args -> find(item -> item.value() == args.number(1)));
      default -> equals(ROOT) ? named(member) : item(name, member);
    };
  }

  @Override
  public String describe(Vm vm) {
    return name;
  }
}
