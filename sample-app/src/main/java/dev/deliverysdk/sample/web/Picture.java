package dev.deliverysdk.sample.web;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.image.ImageUrl;

/** The attributes of a responsive image. The asset service makes each size from its URL. */
record Picture(String src, String srcset, String alt) {
  private static final int[] WIDTHS = {400, 800, 1200, 1600};

  static Picture cover(Asset asset) {
    return of(cropped(asset, 800, 500), asset.description(), WIDTHS);
  }

  static Picture portrait(Asset asset) {
    return of(cropped(asset, 200, 200), asset.description(), 100, 200, 400);
  }

  static Picture inline(RichText.Image image) {
    return of(ImageUrl.of(image).width(800), image.description(), WIDTHS);
  }

  private static ImageUrl cropped(Asset asset, int width, int height) {
    return ImageUrl.of(asset).width(width).height(height).fit(ImageUrl.Fit.CROP);
  }

  private static Picture of(ImageUrl image, String alt, int... widths) {
    ImageUrl compact = image.autoFormat();
    return new Picture(compact.url(), compact.srcset(widths), alt);
  }
}
