module example {
  requires dev.deliverysdk;

  opens example to
      dev.deliverysdk;
}
