package dev.deliverysdk.content;

/** An option of a multiple choice element. */
public record Option(String name, String codename) {}
