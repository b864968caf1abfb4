package dev.deliverysdk.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.image.ImageUrl.Fit;
import dev.deliverysdk.image.ImageUrl.Format;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ImageUrlTest {
  private static final String URL = "https://assets.example.com:443/env/file/pier%20%281%29.jpg";
  private static final Asset.Rendition SQUARE =
      new Asset.Rendition("r", "p", 300, 300, "w=300&h=300&fit=clip&rect=200,0,800,800");

  private final ImageUrl image =
      ImageUrl.of(asset("image/jpeg", 1000, 1200, 800, Map.of("default", SQUARE)));
  private final ImageUrl uncropped = ImageUrl.of(asset("image/jpeg", 1000, 1200, 800, Map.of()));

  @Test
  void whatNeedsASizeFollowsTheEditorsRenditionOrItsAbsence() {
    Asset.Rendition large = new Asset.Rendition("", "", 5000, 100, "w=5000&h=100");
    OptionalInt side = OptionalInt.of(9000);
    ImageUrl image =
        ImageUrl.of(
            new Asset("", "", "image/png", 1, "/a.png", side, side, Map.of("large", large)));

    assertThat(image.rendition("absent").dpr(2).fit(ImageUrl.Fit.SCALE).autoFormat().url())
        .isEqualTo("/a.png?auto=format");
    assertThat(image.rendition("large").dpr(1.5).url()).isEqualTo("/a.png?w=5000&h=100&dpr=1.5");
  }

  @Test
  void writesEveryTransformation() {
    assertQuery(image.width(1).height(8192).fit(Fit.SCALE), "w=1&h=8192&fit=scale");
    assertQuery(image.widthFraction(0.5).heightFraction(0.25).dpr(2), "w=0.5&h=0.25&dpr=2");
    assertQuery(image.region(0, 10, 20, 30), "rect=0,10,20,30");
    assertQuery(image.regionFraction(0, 0.1, 0.5, 0.9), "rect=0,0.1,0.5,0.9");
    assertQuery(image.focalPoint(0, 1, 2.5), "fit=crop&crop=focalpoint&fp-x=0&fp-y=1&fp-z=2.5");
    assertQuery(image.width(30).height(20).smartCrop(), "w=30&h=20&fit=crop&crop=smart");
    assertQuery(image.background("#fff").format(Format.PJPG).quality(0), "bg=fff&fm=pjpg&q=0");
    assertQuery(image.background("80FF0000").format(Format.PNG8), "bg=80FF0000&fm=png8");
    assertQuery(
        image.format(Format.WEBP).lossless(false).quality(100), "fm=webp&lossless=false&q=100");
    assertQuery(image.format(Format.PNG).autoFormat().quality(70), "fm=png&auto=format&q=70");
  }

  @Test
  void isAnImmutableValueInWhichTheLastSettingWins() {
    assertQuery(image.width(10).width(20), "w=20");
    assertThat(image).hasToString(URL);
    assertThat(image.width(1).height(2))
        .isEqualTo(image.height(2).width(1))
        .hasSameHashCodeAs(image.height(2).width(1))
        .isNotEqualTo(image);
  }

  @Test
  void writesTheSameInAnyLocale() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      assertQuery(
          image.widthFraction(0.0001).fit(Fit.CLIP).format(Format.GIF), "w=0.0001&fit=clip&fm=gif");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void mergesWithAQueryAndKeepsAFragment() {
    assertThat(ImageUrl.of(URL + "?v=a%26b&w=5#top").width(9).dpr(2).url())
        .isEqualTo(URL + "?v=a%26b&w=9&dpr=2#top");
    assertQuery(ImageUrl.of(URL + "?").width(9), "w=9");
  }

  @Test
  void refusesValuesOutOfRange() {
    assertRefused("from 1 to 8192", url -> url.width(0));
    assertRefused("from 1 to 8192", url -> url.height(8193));
    assertRefused("below 1", url -> url.widthFraction(1));
    assertRefused("NaN", url -> url.heightFraction(Double.NaN));
    assertRefused("pixel ratio", url -> url.width(9).dpr(0));
    assertRefused("pixel ratio", url -> url.width(9).dpr(Double.POSITIVE_INFINITY));
    assertRefused("region's x", url -> url.region(-1, 0, 1, 1));
    assertRefused("region's width", url -> url.regionFraction(0, 0, 1, 0.5));
    assertRefused("focal point's y", url -> url.focalPoint(0, 1.1));
    assertRefused("zoom", url -> url.focalPoint(0, 0, 0.5));
    assertRefused("quality", url -> url.quality(101));
    assertRefused("background", url -> url.background("100%&w=1"));
    assertRefused("alpha first", url -> url.background("#ff000080"));
    assertThatIllegalArgumentException().isThrownBy(image::srcset);
    assertThatIllegalArgumentException().isThrownBy(() -> image.srcset(100, 0));
  }

  @Test
  void refusesWhatTheServiceCannotServe() {
    assertRefused("needs a width or a height", url -> url.dpr(2));
    assertRefused("needs a width or a height", url -> url.fit(Fit.CROP));
    assertRefused("needs a width and a height", url -> url.width(9).smartCrop());
    assertRefused("Format.WEBP", url -> url.lossless(true));
    assertRefused("Format.WEBP", url -> url.format(Format.WEBP).lossless(true).format(Format.JPG));
    assertExclusive("not fractions", url -> url.widthFraction(0.5), url -> url.fit(Fit.CROP));
    assertExclusive("region excludes", url -> url.region(0, 0, 5, 5), url -> url.fit(Fit.CROP));
    assertExclusive("region excludes", url -> url.region(0, 0, 5, 5), ImageUrl::smartCrop);
    assertExclusive("region excludes", url -> url.region(0, 0, 5, 5), url -> url.focalPoint(0, 0));
    assertExclusive("exclude each other", ImageUrl::smartCrop, url -> url.focalPoint(0, 0));
    assertExclusive("no fit but", url -> url.fit(Fit.SCALE), url -> url.focalPoint(0, 0));
  }

  @Test
  void acceptsWhatTheServiceCapsOrIgnores() {
    assertQuery(image.width(5000).dpr(2), "w=5000&dpr=2");
    assertQuery(image.width(9).dpr(6), "w=9&dpr=6");
    assertQuery(ImageUrl.of(URL + "?fm=png&q=80").width(9), "fm=png&q=80&w=9");
    assertQuery(image.format(Format.WEBP).lossless(true).quality(5), "fm=webp&lossless=true&q=5");
    assertQuery(image.focalPoint(0, 0, 150), "fit=crop&crop=focalpoint&fp-x=0&fp-y=0&fp-z=150");
    assertSrcset(ImageUrl.of(URL).srcset(10_000), "w=8192 8192w");
  }

  @Test
  void aGifIsResizedAndNotAskedForAsWebp() {
    ImageUrl gif = ImageUrl.of(Asset.of("/wave.gif", 600, 400));

    assertThat(gif.format(Format.WEBP).lossless(true).srcset(300))
        .isEqualTo("/wave.gif?w=300 300w");
    assertThat(gif.autoFormat().width(300)).hasToString("/wave.gif?w=300");
    assertThat(gif.format(Format.PNG)).hasToString("/wave.gif?fm=png");
  }

  @Test
  void aFileWhoseExtensionTheServiceDoesNotKnowOffersNoWidths() {
    OptionalInt side = OptionalInt.of(900);
    for (String url : List.of("/a.jfif", "/a.b/photo")) {
      Asset jpeg = new Asset("", "", "image/jpeg", 1, url, side, side, Map.of());
      assertThat(ImageUrl.of(jpeg).srcset(300, 600)).isEqualTo(url);
    }
    assertThat(ImageUrl.of("/a.jfif").srcset(300)).isEqualTo("/a.jfif");
  }

  @Test
  void theCropOfAClientsPresetActsAsAnExplicitRendition() {
    OptionalInt side = OptionalInt.of(300);
    String url = URL + "?" + SQUARE.query();
    ImageUrl preset =
        ImageUrl.of(new Asset("", "", "image/jpeg", 1, url, side, side, Map.of("default", SQUARE)));

    for (ImageUrl cropped : List.of(preset, preset.rendition(), image.rendition())) {
      assertQuery(cropped, SQUARE.query());
      assertQuery(cropped.width(600), "fit=clip&rect=200,0,800,800&w=600");
      assertSrcset(cropped.srcset(1000), "w=800&fit=clip&rect=200,0,800,800 800w");
      assertQuery(cropped.region(1, 2, 3, 4), "rect=1,2,3,4");
      assertQuery(cropped.width(9).height(9).smartCrop(), "w=9&h=9&fit=crop&crop=smart");
      assertQuery(cropped.focalPoint(0, 1), "fit=crop&crop=focalpoint&fp-x=0&fp-y=1");
      assertThat(cropped.rendition("other")).hasToString(URL);

      ImageUrl banner = cropped.width(400).height(100).fit(Fit.CROP);
      assertQuery(banner, "fit=clip&rect=200,300,800,200&w=400&h=100");
      assertSrcset(banner.srcset(1000), "fit=clip&rect=200,300,800,200&w=800 800w");
    }
    assertThatIllegalArgumentException().isThrownBy(() -> preset.dpr(2));

    // The crop's right edge, at 1000, is all that tells of the original's width.
    assertSrcset(
        preset.focalPoint(0, 1).srcset(4000),
        "fit=crop&crop=focalpoint&fp-x=0&fp-y=1&w=1000 1000w");
    assertSrcset(preset.regionFraction(0, 0, 0.5, 0.5).srcset(4000), "rect=0,0,0.5,0.5&w=500 500w");
    assertSrcset(preset.region(1000, 0, 150, 150).srcset(4000), "rect=1000,0,150,150&w=150 150w");
  }

  @Test
  void appliesARenditionIfThereIsOne() {
    assertQuery(image.rendition(), SQUARE.query());
    assertQuery(image.rendition().dpr(2), SQUARE.query() + "&dpr=2");
    assertQuery(image.rendition().width(600), "fit=clip&rect=200,0,800,800&w=600");
    assertThat(image.width(600).rendition()).isEqualTo(image.rendition().width(600));
    assertQuery(uncropped.rendition().width(600), "w=600");
    assertThat(image.rendition("other")).hasToString(URL);
  }

  @Test
  void srcsetIsSortedAndNeverAboveTheOriginal() {
    assertSrcset(
        image.srcset(800, 400, 1600, 400, 2000), "w=400 400w", "w=800 800w", "w=1200 1200w");
    assertSrcset(ImageUrl.of(URL).srcset(4000), "w=4000 4000w");
    assertSrcset(
        image.width(90).height(10).dpr(2).autoFormat().srcset(400), "w=400&auto=format 400w");
    assertSrcset(
        ImageUrl.of(asset("image/png", 1, 6000, 12_000, Map.of())).srcset(6000), "w=4096 4096w");
  }

  @Test
  void srcsetKeepsACropsShapeAndStaysWithinIt() {
    assertSrcset(
        image.width(100).height(200).fit(Fit.CROP).srcset(200, 900),
        "w=200&h=400&fit=crop 200w",
        "w=400&h=800&fit=crop 400w");
    assertSrcset(image.rendition().srcset(1000), "w=800&fit=clip&rect=200,0,800,800 800w");
    assertSrcset(image.regionFraction(0, 0, 0.5, 0.5).srcset(1000), "rect=0,0,0.5,0.5&w=600 600w");
    assertSrcset(image.region(1000, 0, 500, 500).srcset(1000), "rect=1000,0,500,500&w=200 200w");
  }

  @Test
  void aFileThatCannotBeTransformedKeepsItsUrl() {
    List<Asset> uploads =
        List.of(
            asset("application/pdf", 1, 0, 0, Map.of()),
            asset("image/svg+xml", 1, 0, 0, Map.of()),
            asset("image/png", 60_000_000, 10, 10, Map.of()),
            asset("image/png", 1, 12_001, 10, Map.of()));
    for (Asset upload : uploads) {
      ImageUrl url = ImageUrl.of(upload).width(5);
      assertThat(url.isTransformable()).isFalse();
      assertThat(url.url()).isEqualTo(URL).isEqualTo(url.srcset(5, 10));
    }
    RichText.Image logo =
        new RichText.Image("id", "", "/logo.SVG", OptionalInt.empty(), OptionalInt.empty());
    assertThat(ImageUrl.of(logo).width(5)).hasToString("/logo.SVG");
  }

  private void assertExclusive(
      String message, UnaryOperator<ImageUrl> one, UnaryOperator<ImageUrl> other) {
    assertRefused(message, url -> one.apply(other.apply(url.width(9).height(9))));
    assertRefused(message, url -> other.apply(one.apply(url.width(9).height(9))));
  }

  private void assertRefused(String message, UnaryOperator<ImageUrl> change) {
    for (ImageUrl start : List.of(image, uncropped)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> change.apply(start))
          .withMessageContaining(message);
    }
  }

  private static void assertQuery(ImageUrl url, String query) {
    assertThat(url.url()).isEqualTo(URL + "?" + query);
  }

  private static void assertSrcset(String srcset, String... candidates) {
    assertThat(srcset).isEqualTo(URL + "?" + String.join(", " + URL + "?", candidates));
  }

  private static Asset asset(
      String type, long size, int width, int height, Map<String, Asset.Rendition> renditions) {
    return new Asset(
        "pier (1).jpg",
        "",
        type,
        size,
        URL,
        OptionalInt.of(width),
        OptionalInt.of(height),
        renditions);
  }
}
