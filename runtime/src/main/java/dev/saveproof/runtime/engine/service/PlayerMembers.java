package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The members of {@code Players} and {@code Player}. */
public final class PlayerMembers {
  private static final double LOOK_UP_SECONDS = 0.05;

  private PlayerMembers() {}

  public static void bind(Bindings bind) {
    bind.method(
        "Players.GetPlayers|players",
        (self, args) -> args.vm().newList(self.server().players().all()));
    bind.getter("Players.NumPlayers", self -> (double) self.server().players().count());
    bind.method(
        "Players.GetPlayerByUserId",
        (self, args) -> {
          User user = User.namedBy(Values.toNumber(args.get(1)));
          return user == null ? null : self.server().players().of(user);
        });
    bind.method(
        "Players.GetPlayerFromCharacter|playerFromCharacter",
        (self, args) -> {
          User user = args.get(1) instanceof Instance model ? User.namedBy(model.name()) : null;
          Instance player = user == null ? null : self.server().players().of(user);
          return player != null && Objects.equals(player.stored("Character"), args.get(1))
              ? player
              : null;
        });
    bind.method(
        "Players.GetNameFromUserIdAsync",
        (self, args) ->
            lookUp(args, User.namedBy(Values.toNumber(args.get(1))), User::name, "Stranger"));
    bind.method(
        "Players.GetUserIdFromNameAsync",
        (self, args) -> lookUp(args, User.namedBy(args.get(1)), User::id, 1.0));
    bind.method("Players.GetUserThumbnailAsync", (self, args) -> Values.of("rbxthumb://", true));
    bind.getter("Player.User", self -> new Identity(self.state(User.class)));
    bind.action("Player.Kick", (self, args) -> self.server().players().kick(self));
    bind.action(
        "Player.LoadCharacter|LoadCharacterAsync|LoadCharacterWithHumanoidDescription|LoadCharacterWithHumanoidDescriptionAsync",
        (self, args) -> Characters.spawn(self));
  }

  private static Object lookUp(
      Args args, @Nullable User user, Function<User, Object> detail, Object otherwise) {
    return Server.of(args)
        .scheduler()
        .answerAfter(args, LOOK_UP_SECONDS, () -> user == null ? otherwise : detail.apply(user));
  }

  /** The {@code User} datatype. */
  private static final class Identity extends HostObject {
    private final User user;

    Identity(User user) {
      this.user = user;
    }

    @Override
    public String typeName() {
      return "User";
    }

    @Override
    public @Nullable Object index(Vm vm, @Nullable Object key) {
      return switch (vm.describe(key)) {
        case "Id" -> user.id();
        case "ToString" -> new HostFunction("ToString", args -> describe(vm));
        default -> Placeholder.loose(Server.of(vm), vm.describe(key));
      };
    }

    @Override
    public String describe(Vm vm) {
      return "U" + user.idText();
    }
  }
}
