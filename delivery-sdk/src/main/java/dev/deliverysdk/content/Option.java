package dev.deliverysdk.content;

import java.io.Serializable;

/** An option of a multiple choice element. */
public record Option(String name, String codename) implements Serializable {}
