package dev.deliverysdk.support;

/** The model of {@link Content#note}. */
public record Note(String title) {}
