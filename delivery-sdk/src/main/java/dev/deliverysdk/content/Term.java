package dev.deliverysdk.content;

import java.io.Serializable;

/** A taxonomy term that an item is tagged with. */
public record Term(String name, String codename) implements Serializable {}
