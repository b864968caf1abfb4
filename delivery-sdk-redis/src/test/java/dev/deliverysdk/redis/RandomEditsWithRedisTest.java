package dev.deliverysdk.redis;

import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.cache.RandomEditsTest;
import io.lettuce.core.KillArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The same guarantee while another instance fills Redis, and Redis loses data and connections. */
class RandomEditsWithRedisTest extends RandomEditsTest {
  private final List<RedisStore> stores = new ArrayList<>();
  private RedisServer redis;

  @BeforeEach
  void startRedis(@TempDir Path folder) throws IOException {
    RedisServer.assumeInstalled();
    redis = new RedisServer(folder);
    readAlsoThrough(newCache());
  }

  @AfterEach
  void stopRedis() {
    stores.forEach(RedisStore::close);
    if (redis != null) {
      redis.close();
    }
  }

  @Override
  protected DeliveryCache newCache() {
    RedisStore store = RedisStore.builder(redis.uri()).build();
    stores.add(store);
    return DeliveryCache.builder().expireAfter(Duration.ofHours(1)).store(store).build();
  }

  @Override
  protected void disturb(Random random) throws IOException {
    switch (random.nextInt(12)) {
      case 0 -> redis.run(RedisCommands::save);
      case 1 -> redis.run(RedisCommands::flushall);
      case 2 -> redis.run(commands -> commands.clientKill(KillArgs.Builder.typeNormal().skipme()));
      case 3 -> {
        redis.kill();
        redis.start();
      }
      default -> {}
    }
  }
}
