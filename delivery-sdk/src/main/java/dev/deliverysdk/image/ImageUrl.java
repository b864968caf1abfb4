package dev.deliverysdk.image;

import static dev.deliverysdk.image.ServiceLimits.between;
import static dev.deliverysdk.image.ServiceLimits.fraction;
import static dev.deliverysdk.image.ServiceLimits.pixels;
import static dev.deliverysdk.image.ServiceLimits.positive;
import static dev.deliverysdk.image.ServiceLimits.require;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.RichText;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The URL of an image, resized, cropped or converted by the service. Immutable and thread-safe:
 * each method returns a new value.
 *
 * <pre>{@code
 * String url = ImageUrl.of(asset).width(800).height(450).fit(Fit.CROP).autoFormat().url();
 * }</pre>
 *
 * <p>Every value is a valid request. A call that is out of range, or makes a combination that the
 * service cannot serve, throws {@link IllegalArgumentException}; so set a size or format before
 * what depends on it. What an editor uploaded never causes an error: a file that cannot be
 * transformed keeps its URL.
 */
public final class ImageUrl {
  private final SourceImage original;
  private final QueryString chosen;

  /** The editor's crop, which is empty if there is none. */
  private final QueryString rendition;

  /** Whether {@link #rendition(String)} was called, which stands for a size. */
  private final boolean asksForRendition;

  /** How an image meets the requested size. */
  public enum Fit {
    /** Fits inside it and keeps its shape. The default. */
    CLIP,
    /** Is stretched to it, even beyond the original's size. */
    SCALE,
    /** Fills it and loses what is left over, around the centre. */
    CROP
  }

  /**
   * A format to convert to. A GIF loses its animation, except that it stays a GIF in place of WebP.
   */
  public enum Format {
    GIF,
    PNG,
    /** PNG with a palette of 256 colours. */
    PNG8,
    JPG,
    /** Progressive JPEG. */
    PJPG,
    WEBP
  }

  private ImageUrl(
      SourceImage original, QueryString chosen, QueryString rendition, boolean asksForRendition) {
    this.original = original;
    this.chosen = chosen;
    this.rendition = rendition;
    this.asksForRendition = asksForRendition;
  }

  /** Starts from a file in an asset element, with the crop of the client's rendition preset. */
  public static ImageUrl of(Asset asset) {
    String url = asset.url();
    String applied =
        asset.renditions().values().stream()
            .map(Asset.Rendition::query)
            .filter(query -> url.endsWith("?" + query) || url.endsWith("&" + query))
            .findAny()
            .orElse("");
    // An asset with a rendition applied tells the rendition's size, and not the original's.
    boolean whole = applied.isEmpty();
    SourceImage original =
        new SourceImage(
            whole ? url : url.substring(0, url.length() - applied.length() - 1),
            asset.type(),
            asset.size(),
            whole ? asset.width() : OptionalInt.empty(),
            whole ? asset.height() : OptionalInt.empty(),
            asset.renditions());
    return new ImageUrl(original, original.query(), QueryString.parse(applied), false);
  }

  /** Starts from an image in rich text. */
  public static ImageUrl of(RichText.Image image) {
    return of(new SourceImage(image.url(), "", 0, image.width(), image.height(), Map.of()));
  }

  /** Starts from an escaped URL, of an image whose size is unknown. Its parameters are kept. */
  public static ImageUrl of(String url) {
    require(!url.isBlank(), "The image's URL is empty.");
    return of(
        new SourceImage(url.strip(), "", 0, OptionalInt.empty(), OptionalInt.empty(), Map.of()));
  }

  private static ImageUrl of(SourceImage original) {
    return new ImageUrl(original, original.query(), QueryString.NONE, false);
  }

  /** Sets the width, from 1 to 8192 pixels. Only {@link Fit#SCALE} enlarges an image. */
  public ImageUrl width(int pixels) {
    return with(chosen.with("w", pixels("width", pixels, 1)));
  }

  /** Sets the height, from 1 to 8192 pixels. Only {@link Fit#SCALE} enlarges an image. */
  public ImageUrl height(int pixels) {
    return with(chosen.with("h", pixels("height", pixels, 1)));
  }

  /** Sets the width as a part of the original's, above 0 and below 1. */
  public ImageUrl widthFraction(double fraction) {
    return with(chosen.with("w", fraction("width", fraction)));
  }

  /** Sets the height as a part of the original's, above 0 and below 1. */
  public ImageUrl heightFraction(double fraction) {
    return with(chosen.with("h", fraction("height", fraction)));
  }

  /**
   * Multiplies the size by a device pixel ratio, above 0. Needs a size. The service counts more
   * than 5 as 5, and stops at 8192 pixels.
   */
  public ImageUrl dpr(double ratio) {
    return with(chosen.with("dpr", positive("pixel ratio", ratio)));
  }

  /** Sets how the image meets its size. Needs a size, in pixels for {@link Fit#CROP}. */
  public ImageUrl fit(Fit fit) {
    return with(chosen.with("fit", lowerCase(fit)));
  }

  /**
   * Uses one region of the original, in pixels from its top left. Excludes any other crop of yours.
   */
  public ImageUrl region(int x, int y, int width, int height) {
    return region(
        "%s,%s,%s,%s"
            .formatted(
                pixels("region's x", x, 0),
                pixels("region's y", y, 0),
                pixels("region's width", width, 1),
                pixels("region's height", height, 1)));
  }

  /** Like {@link #region(int, int, int, int)}, in parts of the original's size, each below 1. */
  public ImageUrl regionFraction(double x, double y, double width, double height) {
    return region(
        String.join(
            ",",
            x == 0 ? "0" : fraction("region's x", x),
            y == 0 ? "0" : fraction("region's y", y),
            fraction("region's width", width),
            fraction("region's height", height)));
  }

  /** Crops around a point, from 0 to 1 across and down. Implies {@link Fit#CROP}. */
  public ImageUrl focalPoint(double x, double y) {
    return with(
        cropped("focalpoint")
            .without("fp-z")
            .with("fp-x", between("focal point's x", x, 0, 1))
            .with("fp-y", between("focal point's y", y, 0, 1)));
  }

  /** Like {@link #focalPoint(double, double)}, magnified by a factor of at least 1. */
  public ImageUrl focalPoint(double x, double y, double zoom) {
    require(zoom >= 1, "The zoom must be at least 1, but is %s.", zoom);
    return with(focalPoint(x, y).chosen.with("fp-z", positive("zoom", zoom)));
  }

  /** Crops around what the service finds important. Needs a width and a height in pixels. */
  public ImageUrl smartCrop() {
    return with(cropped("smart"));
  }

  /** Applies the editor's crop for the preset {@code default}, if there is one. */
  public ImageUrl rendition() {
    return rendition("default");
  }

  /**
   * Applies the editor's crop for a preset, if there is one. A width or height replaces its size,
   * and {@link Fit#CROP} cuts within it. A region, a focal point or a smart crop replaces it.
   */
  public ImageUrl rendition(String preset) {
    Asset.Rendition crop = original.renditions().get(preset);
    return new ImageUrl(
        original, chosen, crop == null ? QueryString.NONE : QueryString.parse(crop.query()), true);
  }

  /**
   * Fills transparent areas with a colour in hex: {@code RGB}, {@code RRGGBB}, or with alpha first,
   * {@code ARGB} or {@code AARRGGBB}. Only the first two may start with {@code #}, since CSS puts
   * alpha last.
   */
  public ImageUrl background(String colour) {
    String hex = colour.strip();
    require(
        hex.matches("#?(\\p{XDigit}{3}){1,2}|(\\p{XDigit}{4}){1,2}"),
        "The background must be RGB or RRGGBB in hex, or ARGB or AARRGGBB with alpha first and no #, but is \"%s\".",
        hex);
    return with(chosen.with("bg", hex.replace("#", "")));
  }

  /** Converts the image. By default it keeps the original's format. */
  public ImageUrl format(Format format) {
    return with(chosen.with("fm", lowerCase(format)));
  }

  /** Sends WebP to browsers that accept it, and {@link #format} or the original's to the rest. */
  public ImageUrl autoFormat() {
    return with(chosen.with("auto", "format"));
  }

  /**
   * Sets the quality of JPEG and lossy WebP, from 0 to 100. The default is 85. Other formats ignore
   * it.
   */
  public ImageUrl quality(int quality) {
    return with(chosen.with("q", between("quality", quality, 0, 100)));
  }

  /** Chooses the kind of WebP, which by default follows the original. Needs {@link Format#WEBP}. */
  public ImageUrl lossless(boolean lossless) {
    return with(chosen.with("lossless", lossless));
  }

  /**
   * Whether the file is, as far as is known, one that the service transforms: a JPEG, PNG, GIF or
   * WebP under 50 MB and at most 12,000 pixels a side.
   */
  public boolean isTransformable() {
    return original.isTransformable();
  }

  /** The URL, not escaped for HTML. */
  public String url() {
    return isTransformable() ? original.urlWith(query()) : original.url();
  }

  /**
   * The value of a {@code srcset} attribute, not escaped for HTML. Widths that the original or its
   * crop cannot fill give way to the widest that it can. A cropped or scaled size keeps its shape.
   * A file that cannot be transformed is listed once, with no width.
   *
   * @param widths at least one, each of 1 pixel or more
   */
  public String srcset(int... widths) {
    require(widths.length > 0, "A srcset needs at least one width.");
    for (int width : widths) {
      positive("width", width);
    }
    return new Srcset(original, query()).of(widths);
  }

  /** The same as {@link #url()}. */
  @Override
  public String toString() {
    return url();
  }

  /** Whether the other is the same request for the same file. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ImageUrl image
        && original.equals(image.original)
        && query().equals(image.query());
  }

  @Override
  public int hashCode() {
    return 31 * original.hashCode() + query().hashCode();
  }

  private QueryString query() {
    QueryString query = EditorsCrop.apply(rendition, chosen);
    if (!original.isGif()) {
      return query;
    }
    // Asked for a GIF as WebP, the service sends the original, neither resized nor cropped.
    return query.get("fm").equals("webp")
        ? query.without("auto", "fm", "lossless")
        : query.without("auto");
  }

  private ImageUrl region(String rect) {
    return with(chosen.with("rect", rect));
  }

  private QueryString cropped(String mode) {
    require(
        !chosen.has("crop") || chosen.get("crop").equals(mode),
        "A focal point and a smart crop exclude each other.");
    return (chosen.has("fit") ? chosen : chosen.with("fit", "crop")).with("crop", mode);
  }

  private ImageUrl with(QueryString changed) {
    ServiceLimits.check(changed, asksForRendition);
    return new ImageUrl(original, changed, rendition, asksForRendition);
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
