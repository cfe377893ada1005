package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.engine.datatype.CFrame;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vector;

/** Just enough of the 3D world for scripts to get past it. Nothing moves, collides or is hit. */
final class SceneMembers {
  private SceneMembers() {}

  static void bind(Bindings bind) {
    bind.method("PVInstance.GetPivot", (self, args) -> pivot(self));
    bind.method("Model.GetPrimaryPartCFrame", (self, args) -> pivot(self));
    bind.method("Model.GetBoundingBox", (self, args) -> Values.of(pivot(self), Vector.of(4, 4, 4)));
    bind.method("Model.GetScale", (self, args) -> 1);
    bind.action(
        "PVInstance.PivotTo", (self, args) -> self.setIndex(args.vm(), "CFrame", args.get(1)));
    bind.method("WorldRoot.Raycast|Blockcast|Spherecast|Shapecast", (self, args) -> null);
    bind.getter("Workspace.Terrain", self -> Placeholder.under(self, "Terrain"));
    bind.getter("Workspace.CurrentCamera", self -> Placeholder.under(self, "Camera"));
    bind.getter("Workspace.DistributedGameTime", self -> self.server().clock());
    bind.method("Workspace.GetServerTimeNow", (self, args) -> self.server().unixTime());
    bind.action(
        "Debris.AddItem",
        (self, args) -> {
          if (args.get(1) instanceof Instance item) {
            self.server().after(args.number(2, 10), item::destroy);
          }
        });
  }

  private static CFrame pivot(Instance self) {
    return self.stored("CFrame") instanceof CFrame frame ? frame : CFrame.IDENTITY;
  }
}
