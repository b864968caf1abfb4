import org.jspecify.annotations.NullMarked;

/** An independent client for the Kontent.ai Delivery API. */
@NullMarked
module dev.deliverysdk {
  requires transitive dev.failsafe.core;
  requires transitive org.jspecify;
  requires com.fasterxml.jackson.annotation;
  requires com.fasterxml.jackson.databind;
  requires com.github.benmanes.caffeine;
  requires org.apache.httpcomponents.client5.httpclient5;
  requires org.apache.httpcomponents.core5.httpcore5;
  requires org.apache.httpcomponents.core5.httpcore5.h2;
  requires org.jsoup;
  requires org.slf4j;

  // Only applications that write results with Jackson 3 need it.
  requires static tools.jackson.databind;

  // HttpCore uses this but, as an automatic module, cannot ask for it.
  requires jdk.net;

  exports dev.deliverysdk;
  exports dev.deliverysdk.cache;
  exports dev.deliverysdk.cache.store;
  exports dev.deliverysdk.content;
  exports dev.deliverysdk.image;
  exports dev.deliverysdk.preview;
  exports dev.deliverysdk.query;
  exports dev.deliverysdk.retry;
  exports dev.deliverysdk.richtext;
  exports dev.deliverysdk.schema;
  exports dev.deliverysdk.sync;
  exports dev.deliverysdk.webhook;

  // An application's mapper writes results as JSON.
  opens dev.deliverysdk.content to
      com.fasterxml.jackson.databind,
      tools.jackson.databind;
  opens dev.deliverysdk.query to
      com.fasterxml.jackson.databind,
      tools.jackson.databind;
  opens dev.deliverysdk.internal.mapping to
      com.fasterxml.jackson.databind,
      tools.jackson.databind;

  uses dev.deliverysdk.internal.wire.JsonForm;

  // Jackson 3's is found on the class path only, since an optional service cannot be provided here.
  provides com.fasterxml.jackson.databind.Module with
      dev.deliverysdk.internal.mapping.Jackson2Module;
  provides dev.deliverysdk.internal.wire.JsonForm with
      dev.deliverysdk.richtext.PortableTextJson.Provider;
}
