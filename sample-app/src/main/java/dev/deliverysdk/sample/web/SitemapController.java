package dev.deliverysdk.sample.web;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Article;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.Iterator;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** The sitemap, written while the feed is read, a page at a time. It never lists a draft. */
@Controller
class SitemapController {
  private final DeliveryClient published;

  SitemapController(DeliveryClient published) {
    this.published = published;
  }

  @GetMapping("/sitemap.xml")
  void sitemap(HttpServletResponse response) throws IOException, XMLStreamException {
    String site = ServletUriComponentsBuilder.fromCurrentContextPath().toUriString();
    response.setContentType(MediaType.APPLICATION_XML_VALUE);
    XMLStreamWriter xml =
        XMLOutputFactory.newDefaultFactory()
            .createXMLStreamWriter(response.getOutputStream(), "UTF-8");
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeStartElement("urlset");
    xml.writeDefaultNamespace("http://www.sitemaps.org/schemas/sitemap/0.9");
    for (Edition edition : Edition.values()) {
      writeUrl(xml, site + edition.path("/"), null);
      writeUrl(xml, site + edition.path("/authors"), null);
      Iterator<Article> feed = published.stream(Queries.allSlugs(edition)).iterator();
      while (feed.hasNext()) {
        Article article = feed.next();
        writeUrl(xml, site + edition.articlePath(article), article.system().lastModified());
      }
    }
    xml.writeEndDocument();
    xml.close();
  }

  private static void writeUrl(XMLStreamWriter xml, String url, @Nullable Instant modified)
      throws XMLStreamException {
    xml.writeStartElement("url");
    writeText(xml, "loc", url);
    if (modified != null) {
      writeText(xml, "lastmod", modified.toString());
    }
    xml.writeEndElement();
  }

  private static void writeText(XMLStreamWriter xml, String name, String text)
      throws XMLStreamException {
    xml.writeStartElement(name);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }
}
