package dev.saveproof.analyzer.platform;

import java.util.Map;
import java.util.Set;

/** The engine's yielding methods, as Roblox's API reference tags them. */
public final class Yielding {
  /** Those without the usual suffix, whose names nothing else is likely to have. */
  private static final Set<String> DISTINCTIVE =
      Set.of(
          "ApplyDescription",
          "ApplyDescriptionReset",
          "AwardBadge",
          "CreateHumanoidModelFromDescription",
          "CreateHumanoidModelFromUserId",
          "FilterStringForBroadcast",
          "GetAssetIdsForPackage",
          "GetFriendsOnline",
          "GetHumanoidDescriptionFromOutfitId",
          "GetHumanoidDescriptionFromUserId",
          "GetProductInfo",
          "GetRankInGroup",
          "GetRoleInGroup",
          "Invoke",
          "InvokeClient",
          "InvokeServer",
          "IsBestFriendsWith",
          "IsFriendsWith",
          "IsInGroup",
          "LoadAsset",
          "LoadAssetVersion",
          "LoadCharacter",
          "LoadCharacterWithHumanoidDescription",
          "PlayEmote",
          "PlayerHasPass",
          "PlayerOwnsAsset",
          "PlayerOwnsBundle",
          "ReserveServer",
          "SavePlace",
          "UserHasBadge",
          "WaitForDataReady",
          "isFriendsWith",
          "loadAsset",
          "waitForDataReady");

  /** Those with everyday names, which count only on their own service. */
  private static final Map<String, Set<String>> BY_SERVICE =
      Map.of(
          "AnimationClipProvider", Set.of("GetAnimations"),
          "AssetService", Set.of("GetCreatorAssetID", "SearchAudio"),
          "AvatarEditorService",
              Set.of(
                  "CheckApplyDefaultClothing",
                  "ConformToAvatarRules",
                  "GetAvatarRules",
                  "GetBatchItemDetails",
                  "GetFavorite",
                  "GetInventory",
                  "GetItemDetails",
                  "GetOutfitDetails",
                  "GetOutfits",
                  "GetRecommendedAssets",
                  "GetRecommendedBundles",
                  "SearchCatalog"),
          "BadgeService", Set.of("IsDisabled", "IsLegal"),
          "InsertService",
              Set.of(
                  "GetBaseCategories",
                  "GetBaseSets",
                  "GetCollection",
                  "GetFreeDecals",
                  "GetFreeModels",
                  "GetUserCategories",
                  "GetUserSets"),
          "KeyframeSequenceProvider", Set.of("GetAnimations"),
          "PointsService", Set.of("AwardPoints", "GetGamePointBalance", "GetPointBalance"));

  private Yielding() {}

  /** Whether a method yields, on a receiver that is none of the game's own tables. */
  public static boolean yields(String receiver, String method) {
    return method.endsWith("Async")
        || DISTINCTIVE.contains(method)
        || BY_SERVICE.getOrDefault(receiver, Set.of()).contains(method);
  }
}
