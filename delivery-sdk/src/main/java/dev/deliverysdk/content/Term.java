package dev.deliverysdk.content;

/** A taxonomy term that an item is tagged with. */
public record Term(String name, String codename) {}
