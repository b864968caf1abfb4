package dev.deliverysdk.internal.wire;

import java.util.List;
import java.util.Locale;

/** The API's endpoints. In a path, {@code {}} stands for a codename. */
public enum Endpoint {
  ITEM("/items/{}"),
  ITEMS("/items"),
  ITEMS_FEED("/items-feed"),
  ITEM_USED_IN("/items/{}/used-in"),
  ASSET_USED_IN("/assets/{}/used-in"),
  TYPE("/types/{}"),
  TYPES("/types"),
  TYPE_ELEMENT("/types/{}/elements/{}"),
  TAXONOMY("/taxonomies/{}"),
  TAXONOMIES("/taxonomies"),
  LANGUAGES("/languages"),
  SYNC_INIT("/sync/init"),
  SYNC("/sync");

  private final String template;
  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  Endpoint(String template) {
    this.template = template;
  }

  /** The name that listeners see. */
  public String label() {
    return label;
  }

  public String method() {
    return this == SYNC_INIT ? "POST" : "GET";
  }

  boolean isSync() {
    return this == SYNC_INIT || this == SYNC;
  }

  public boolean listsItems() {
    return this == ITEMS || this == ITEMS_FEED;
  }

  public boolean pagesByToken() {
    return this == ITEMS_FEED || this == ITEM_USED_IN || this == ASSET_USED_IN;
  }

  public boolean selectsElements() {
    return this == ITEM || listsItems() || this == TYPE || this == TYPES;
  }

  /** What comes between the base URL and the environment ID. */
  String versionPrefix() {
    return isSync() ? "/v2" : "";
  }

  String path(List<String> codenames) {
    String path = template;
    for (String codename : codenames) {
      int slot = path.indexOf("{}");
      path = path.substring(0, slot) + Request.encode(codename) + path.substring(slot + 2);
    }
    return path;
  }
}
