package dev.deliverysdk.spring.models;

import dev.deliverysdk.content.Codename;

/** Stands for an application's package of models. */
public final class Models {
  private Models() {}

  @Codename("note")
  public record Note(String title) {}

  @Codename("story")
  public record Story(String title, String body) {}

  @Codename("story")
  public record Teaser(String title) {}
}
