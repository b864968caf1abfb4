package dev.deliverysdk.richtext;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ItemSystem;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs what one renderer could not show: once for each problem and content type, and once for each
 * missing item.
 */
final class Warnings {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.richtext");

  private final Set<List<String>> reported = ConcurrentHashMap.newKeySet();

  void misfit(ItemSystem item, DeliveryMappingException cause) {
    leftOut(item, "misfit", String.valueOf(cause.getMessage()));
  }

  void leftOut(ItemSystem item, String reason) {
    leftOut(item, reason, reason);
  }

  private void leftOut(ItemSystem item, String problem, String reason) {
    if (reported.add(List.of(problem, item.type()))) {
      LOG.warn(
          "Item \"{}\" of type \"{}\" was left out of rich text: {}",
          oneLine(item.codename()),
          oneLine(item.type()),
          oneLine(reason));
    }
  }

  void missing(String codename) {
    if (reported.add(List.of("missing", codename))) {
      LOG.warn(
          "Item \"{}\" was left out of rich text: it is unpublished, untranslated or beyond the query's depth. Raise depth(), or add a fetchMissingItems() or missingItem() hook.",
          oneLine(codename));
    }
  }

  void noLinkHook(String type) {
    if (reported.add(List.of("link", type))) {
      LOG.warn(
          "Links to items of type \"{}\" have no URL in rich text. Add a link() hook.",
          oneLine(type));
    }
  }

  private static String oneLine(String content) {
    return content.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
  }
}
