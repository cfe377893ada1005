package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.store.Serialization;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Values;
import java.util.Map;
import java.util.TreeMap;

/** {@code MessagingService}: every subscriber of a topic hears a message about a second later. */
public final class Messaging {
  private static final double CALL_SECONDS = 0.05;
  private static final double DELIVERY_SECONDS = 1;
  private static final int MAX_TOPIC_BYTES = 80;
  private static final int MAX_MESSAGE_BYTES = 1024;

  public static void bind(Bindings bind) {
    bind.method(
        "MessagingService.SubscribeAsync",
        (self, args) -> {
          Signal topic = self.signal(topic(args));
          LuauFunction handler = args.function(2);
          return self.server()
              .scheduler()
              .answerAfter(args, CALL_SECONDS, () -> topic.connect(handler, false));
        });
    bind.method(
        "MessagingService.PublishAsync",
        (self, args) -> {
          String topic = topic(args);
          Object data = Payloads.copy(self.server(), args.get(2), MAX_MESSAGE_BYTES);
          Object pending =
              self.server().scheduler().answerAfter(args, CALL_SECONDS, () -> Values.NONE);
          publish(self.server(), topic, data);
          return pending;
        });
  }

  private Messaging() {}

  private static String topic(Args args) {
    String topic = args.string(1);
    if (topic.isEmpty() || topic.length() > MAX_TOPIC_BYTES) {
      throw new LuauError("a topic must have 1 to 80 characters");
    }
    return "topic " + topic;
  }

  private static void publish(Server sender, String topic, Object data) {
    World world = sender.world();
    Map<String, Object> message =
        new TreeMap<>(Map.of("Data", data, "Sent", Math.floor(sender.unixTime())));
    for (Server server : world.liveServers()) {
      server.after(
          DELIVERY_SECONDS,
          () -> {
            Signal subscribers = server.dataModel().service("MessagingService").connected(topic);
            if (subscribers != null && !world.varies(Variant.MESSAGES_LOST)) {
              subscribers.fire(Serialization.toLuau(server, message));
            }
          });
    }
  }
}
