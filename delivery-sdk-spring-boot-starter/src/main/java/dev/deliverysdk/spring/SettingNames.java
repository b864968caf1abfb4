package dev.deliverysdk.spring;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Finds names under {@code delivery.} that are no setting, and says which one was meant. */
final class SettingNames {
  private static final Logger LOG = LoggerFactory.getLogger(SettingNames.class);
  private static final ConfigurationPropertyName ROOT =
      ConfigurationPropertyName.of(DeliveryProperties.PREFIX);

  /** The most letters by which a slip of the finger differs from the name that was meant. */
  private static final int SLIP = 2;

  private static final int LONGEST_NAME = 48;
  private static final int SHOWN_OF_A_LONG_NAME = "delivery.secure-api-key".length();
  private static final List<Known> KNOWN = namesIn(DeliveryProperties.class, ROOT).toList();

  private record Known(ConfigurationPropertyName name, boolean hasEntries) {
    boolean reads(ConfigurationPropertyName given, ConfigurationPropertySource source) {
      return (hasEntries && name.isAncestorOf(given))
          || (letters(name).equals(letters(given))
              && source.getConfigurationProperty(name) != null);
    }
  }

  private SettingNames() {}

  static void check(Environment environment) {
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
      if (source instanceof IterableConfigurationPropertySource names) {
        names.stream()
            .filter(ROOT::isAncestorOf)
            .filter(name -> KNOWN.stream().noneMatch(known -> known.reads(name, source)))
            .forEach(name -> report(name, source));
      }
    }
  }

  /** A name as it is however it was written: in a file, in camel case or as a variable. */
  static String letters(Object name) {
    return name.toString().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }

  private static void report(ConfigurationPropertyName given, ConfigurationPropertySource source) {
    ConfigurationPropertyName meant = nearest(given);
    if (!(source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource)) {
      if (!isEmptyGroup(given, source)) {
        throw unknown(shown(given), advice(given, meant));
      }
    } else if (distance(letters(given), letters(meant)) <= SLIP) {
      throw unknown(variable(given), "Did you mean " + variable(meant) + "?");
    } else {
      // Variables are not ours alone: Kubernetes sets DELIVERY_PORT for a service of that name.
      LOG.info(
          "The variable {} is no setting, so only a placeholder can use it. The nearest is {}.",
          variable(given),
          variable(meant));
    }
  }

  private static SettingException unknown(String given, String advice) {
    return new SettingException("There is no setting " + given + ". " + advice);
  }

  /** Names the setting that was surely meant, or else all that there are in that place. */
  private static String advice(ConfigurationPropertyName given, ConfigurationPropertyName meant) {
    if (distance(letters(given), letters(meant)) <= SLIP) {
      return "Did you mean " + meant + "?";
    }
    ConfigurationPropertyName group = groupOf(given);
    int depth = group.getNumberOfElements();
    return KNOWN.stream()
        .map(Known::name)
        .filter(group::isAncestorOf)
        .map(name -> name.getElement(depth, Form.DASHED) + (group.isParentOf(name) ? "" : ".*"))
        .distinct()
        .collect(joining(", ", "Under " + group + ", write one of: ", "."));
  }

  private static ConfigurationPropertyName groupOf(ConfigurationPropertyName name) {
    return isGroup(name) ? name : groupOf(name.getParent());
  }

  private static boolean isGroup(ConfigurationPropertyName name) {
    return KNOWN.stream().anyMatch(known -> name.isAncestorOf(known.name()));
  }

  /** YAML gives a heading with nothing under it as an empty value. */
  private static boolean isEmptyGroup(
      ConfigurationPropertyName given, ConfigurationPropertySource source) {
    ConfigurationProperty property = source.getConfigurationProperty(given);
    return property != null && property.getValue().toString().isEmpty() && isGroup(given);
  }

  /** With its equals sign forgotten, a name runs on into its value, which may be a key. */
  private static String shown(ConfigurationPropertyName given) {
    String name = given.toString();
    return name.length() <= LONGEST_NAME ? name : name.substring(0, SHOWN_OF_A_LONG_NAME) + "[...]";
  }

  private static ConfigurationPropertyName nearest(ConfigurationPropertyName given) {
    return KNOWN.stream()
        .map(Known::name)
        .min(Comparator.comparing(name -> distance(letters(given), letters(name))))
        .orElseThrow();
  }

  private static String variable(ConfigurationPropertyName name) {
    return name.toString().toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
  }

  private static Stream<Known> namesIn(Class<?> group, ConfigurationPropertyName prefix) {
    return Stream.of(group.getRecordComponents())
        .flatMap(
            component -> {
              ConfigurationPropertyName name =
                  prefix.append(DataObjectPropertyName.toDashedForm(component.getName()));
              Class<?> type = component.getType();
              return type.isRecord()
                  ? namesIn(type, name)
                  : Stream.of(new Known(name, type == List.class || type == Map.class));
            });
  }

  /** How many letters must be added, dropped or changed to turn one text into the other. */
  private static int distance(String from, String to) {
    int[][] edits = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
        } else {
          int change = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
          edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        }
      }
    }
    return edits[from.length()][to.length()];
  }
}
