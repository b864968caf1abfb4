import org.jspecify.annotations.NullMarked;

/** The Delivery SDK's client as RxJava sources. */
@NullMarked
module dev.deliverysdk.rx {
  requires transitive dev.deliverysdk;
  requires transitive io.reactivex.rxjava3;
  requires org.reactivestreams;

  exports dev.deliverysdk.rx;
}
