package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.store.Json;
import dev.saveproof.runtime.engine.store.Serialization;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The members of {@code game}, {@code RunService} and {@code HttpService}. */
public final class ServiceMembers {
  public static final double PLACE_ID = 1_818_181_818;

  private ServiceMembers() {}

  public static void bind(Bindings bind) {
    bind.method(
        "ServiceProvider.GetService|FindService|service",
        (self, args) -> self.server().dataModel().service(args.string(1)));
    bind.getter("DataModel.JobId", self -> self.server().jobId());
    bind.getter("DataModel.PlaceId|GameId", self -> PLACE_ID);
    bind.getter("DataModel.CreatorId", self -> 1.0);
    bind.getter("DataModel.workspace", self -> self.server().dataModel().service("Workspace"));
    bind.method("DataModel.IsLoaded", (self, args) -> true);
    bind.action(
        "DataModel.BindToClose", (self, args) -> self.server().shutdown().bind(args.function(1)));
    bind.method("RunService.IsServer|IsRunning", (self, args) -> true);
    bind.method("HttpService.JSONEncode", ServiceMembers::encode);
    bind.method("HttpService.JSONDecode", ServiceMembers::decode);
    bind.method("HttpService.GenerateGUID", ServiceMembers::guid);
    bind.method(
        "HttpService.UrlEncode",
        (self, args) ->
            URLEncoder.encode(args.string(1), StandardCharsets.ISO_8859_1).replace("+", "%20"));
    bind.method(
        "HttpService.GetAsync|PostAsync|RequestAsync",
        (self, args) ->
            self.server()
                .scheduler()
                .answerAfter(
                    args,
                    0.1,
                    () -> {
                      self.server().scheduler().metGap();
                      throw LuauError.of("HttpError: ConnectFail");
                    }));
    bind.method(
        "MarketplaceService.GetProductInfo|GetProductInfoAsync",
        (self, args) ->
            self.server()
                .scheduler()
                .answerAfter(
                    args,
                    0.05,
                    () ->
                        Serialization.toLuau(
                            self.server(),
                            new TreeMap<>(
                                Map.of(
                                    "Name",
                                    "Product",
                                    "Description",
                                    "",
                                    "PriceInRobux",
                                    100.0,
                                    "IsForSale",
                                    true,
                                    "IconImageAssetId",
                                    0.0)))));
  }

  private static String encode(Instance service, Args args) {
    try {
      String json = Json.write(Serialization.forJson(service.server(), args.get(1)));
      args.vm().allocate(json.length());
      return json;
    } catch (Serialization.Refusal refusal) {
      throw new LuauError("Can't convert to JSON");
    }
  }

  private static @Nullable Object decode(Instance service, Args args) {
    if (!(args.get(1) instanceof String || args.get(1) instanceof Double)) {
      throw new LuauError(args.isNil(1) ? "Argument 1 missing or nil" : "Can't parse JSON");
    }
    try {
      args.vm().charge(args.string(1).length() >> 3);
      return Serialization.toLuau(service.server(), Json.parse(args.string(1)));
    } catch (IOException | IllegalArgumentException malformed) {
      throw new LuauError("Can't parse JSON");
    }
  }

  private static String guid(Instance service, Args args) {
    Random random = service.server().random();
    String guid =
        new UUID(random.nextLong(), random.nextLong()).toString().toUpperCase(Locale.ROOT);
    return Boolean.FALSE.equals(args.get(1)) ? guid : "{" + guid + "}";
  }
}
