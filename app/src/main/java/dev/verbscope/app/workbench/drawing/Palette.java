package dev.verbscope.app.workbench.drawing;

import java.util.HexFormat;
import javafx.scene.paint.Color;

/** The theme's colours, for what CSS cannot reach. */
public record Palette(
        Color background,
        Color subtle,
        Color border,
        Color muted,
        Color text,
        Color accent,
        Color success,
        Color warning,
        Color danger) {
    /** For a drawing that is in no window. */
    public static final Palette PAPER = new Palette(
            Color.WHITE,
            Color.web("#f6f8fa"),
            Color.web("#d0d7de"),
            Color.web("#57606a"),
            Color.web("#24292f"),
            Color.web("#0969da"),
            Color.web("#1a7f37"),
            Color.web("#9a6700"),
            Color.web("#cf222e"));

    /** Ordered so that neighbours are far apart. */
    private static final double[] HUES = {212, 28, 140, 275, 182, 335, 48, 245, 95, 5};

    public boolean dark() {
        return background.getBrightness() < 0.5;
    }

    /** An opaque colour that is this share, from 0 to 1, of the way from the background to {@code colour}. */
    public Color tint(Color colour, double share) {
        return background.interpolate(colour, share);
    }

    /** A colour for the nth of several things of equal rank. They repeat after ten. */
    public Color series(int index) {
        double hue = hue(index);
        return dark() ? Color.hsb(hue, 0.58, 0.95) : Color.hsb(hue, 0.85, 0.76);
    }

    /** The hue of the nth {@link #series} colour, in degrees. */
    public static double hue(int index) {
        return HUES[Math.floorMod(index, HUES.length)];
    }

    /** "#0969da", for SVG and CSS, without the opacity. */
    public static String web(Color colour) {
        return "#"
                + HexFormat.of().formatHex(new byte[] {
                    channel(colour.getRed()), channel(colour.getGreen()), channel(colour.getBlue())
                });
    }

    private static byte channel(double share) {
        return (byte) Math.round(255 * share);
    }
}
