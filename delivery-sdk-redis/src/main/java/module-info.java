import org.jspecify.annotations.NullMarked;

/** One Delivery SDK cache for many instances. */
@NullMarked
module dev.deliverysdk.redis {
  requires transitive dev.deliverysdk;
  requires transitive lettuce.core;
  requires org.slf4j;

  // Lettuce is an automatic module, and so cannot ask for these itself.
  requires io.netty.handler;
  requires io.netty.resolver.dns;

  exports dev.deliverysdk.redis;
}
