package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MetadataTest {
  @Test
  void everySettingIsDescribedToIdesAndInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../docs/spring-boot.md"));
    assertThat(Metadata.properties())
        .hasSizeGreaterThan(30)
        .allSatisfy(
            setting -> {
              assertThat(setting.path("description").asText()).isNotBlank();
              assertThat(manual)
                  .contains(
                      "`" + setting.path("name").asText().replaceFirst("delivery\\.", "") + "`");
            });
  }
}
