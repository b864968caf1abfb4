package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.content.Article;
import com.example.content.Models;
import com.example.content.TopicsTerms;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SiteTest {
  @Test
  void generatedFieldsFilterAndGeneratedRecordsMap() {
    try (DeliveryClient client =
        DeliveryClient.builder()
            .environmentId(System.getProperty("delivery.environmentId"))
            .baseUrl(URI.create(System.getProperty("delivery.baseUrl")))
            .secureApiKey(System.getenv("DELIVERY_API_KEY"))
            .models(Models.ALL)
            .strictModels(true)
            .build()) {
      List<Article> recent =
          client
              .fetch(
                  Query.items(Article.class)
                      .where(
                          Article.POST_DATE.gte(Instant.parse("2026-01-01T00:00:00Z")),
                          Article.TOPICS.contains(TopicsTerms.BREWING)))
              .items();

      assertEquals(List.of("Cold brew"), recent.stream().map(Article::title).toList());
      assertEquals("Fictional Ada", recent.get(0).author().get(0).name());
    }
  }
}
