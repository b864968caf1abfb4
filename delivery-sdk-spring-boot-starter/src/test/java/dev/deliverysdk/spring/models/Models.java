package dev.deliverysdk.spring.models;

import dev.deliverysdk.content.Codename;
import java.util.List;

/** Stands for an application's package of models. */
public final class Models {
  private Models() {}

  @Codename("note")
  public record Note(String title) {}

  @Codename("story")
  public record Story(String title, String body) {}

  @Codename("story")
  public record Teaser(String title) {}

  @Codename("shop")
  public static final class Shop {
    private String title;
    private List<Branch> branches;

    public String getTitle() {
      return title;
    }

    public void setTitle(String title) {
      this.title = title;
    }

    public List<Branch> getBranches() {
      return branches;
    }

    public void setBranches(List<Branch> branches) {
      this.branches = branches;
    }
  }

  /** Only a link leads to this. */
  public static final class Branch {
    private Size size;

    public Size getSize() {
      return size;
    }

    public void setSize(Size size) {
      this.size = size;
    }
  }

  public enum Size {
    SMALL
  }
}
