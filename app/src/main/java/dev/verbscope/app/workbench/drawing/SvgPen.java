package dev.verbscope.app.workbench.drawing;

import dev.verbscope.app.workbench.theme.Fonts;
import dev.verbscope.model.base.Words;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.Collectors;
import javafx.geometry.HPos;
import javafx.scene.paint.Color;
import javafx.scene.text.FontWeight;

/** Writes a drawing as SVG, in which text stays text. */
final class SvgPen implements Pen {
    // Labels are fitted in the first face of each list. The others are no wider, so that text stays in its box.
    private static final String SANS = Fonts.SANS + ", Arial, Helvetica, sans-serif";
    private static final String MONO = Fonts.MONO + ", DejaVu Sans Mono, Menlo, Consolas, monospace";

    private final StringBuilder svg = new StringBuilder();
    private final double width;
    private final double height;
    private final Palette palette;
    private int clips;

    private SvgPen(double width, double height, Palette palette) {
        this.width = width;
        this.height = height;
        this.palette = palette;
    }

    static String write(Drawing drawing, double width, double height, Palette palette) {
        var pen = new SvgPen(width, height, palette);
        pen.fillRect(0, 0, width, height, palette.background());
        drawing.paint(pen);
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$s\" height=\"%2$s\" viewBox=\"0 0 %1$s %2$s\">\n%3$s</svg>\n"
                .formatted(number(width), number(height), pen.svg);
    }

    @Override
    public double width() {
        return width;
    }

    @Override
    public double height() {
        return height;
    }

    @Override
    public Palette palette() {
        return palette;
    }

    @Override
    public void fillRect(double x, double y, double across, double down, double radius, Color colour) {
        svg.append(rect(x, y, across, down, radius, paint("fill", colour)));
    }

    @Override
    public void strokeRect(double x, double y, double across, double down, double radius, Outline outline) {
        svg.append(rect(x, y, across, down, radius, stroke(outline)));
    }

    @Override
    public void polyline(Outline outline, double... points) {
        svg.append("<polyline" + points(points) + stroke(outline) + "/>\n");
    }

    @Override
    public void polygon(Color colour, double... points) {
        svg.append("<polygon" + points(points) + paint("fill", colour) + "/>\n");
    }

    @Override
    public void text(String text, double x, double y, HPos anchor, Type type, Color colour) {
        String side = switch (anchor) {
            case LEFT -> "start";
            case CENTER -> "middle";
            case RIGHT -> "end";
        };
        // Slide programs ignore dominant-baseline, so the baseline is placed by hand.
        svg.append("<text" + attribute("x", x) + attribute("y", y + 0.35 * type.size))
                .append(attribute("text-anchor", side))
                .append(attribute("font-family", type.mono ? MONO : SANS))
                .append(attribute("font-size", type.size))
                .append(type.weight == FontWeight.BOLD ? attribute("font-weight", "bold") : "")
                .append(paint("fill", colour) + attribute("xml:space", "preserve") + ">" + escaped(text) + "</text>\n");
    }

    @Override
    public void clipped(double x, double y, double across, double down, Runnable paint) {
        String id = "clip" + clips++;
        svg.append("<clipPath" + attribute("id", id) + ">" + rect(x, y, across, down, 0, "") + "</clipPath>\n");
        svg.append("<g" + attribute("clip-path", "url(#" + id + ")") + ">\n");
        paint.run();
        svg.append("</g>\n");
    }

    private static String rect(double x, double y, double across, double down, double radius, String look) {
        return "<rect" + attribute("x", x) + attribute("y", y) + attribute("width", Math.max(0, across))
                + attribute("height", Math.max(0, down)) + (radius > 0 ? attribute("rx", radius) : "") + look + "/>\n";
    }

    private static String stroke(Outline outline) {
        return attribute("fill", "none")
                + paint("stroke", outline.colour())
                + attribute("stroke-width", outline.width())
                + (outline.dashed() ? attribute("stroke-dasharray", "4 3") : "");
    }

    private static String paint(String name, Color colour) {
        return attribute(name, Palette.web(colour))
                + (colour.isOpaque() ? "" : attribute(name + "-opacity", colour.getOpacity()));
    }

    private static String points(double[] points) {
        return attribute(
                "points", Arrays.stream(points).mapToObj(SvgPen::number).collect(Collectors.joining(" ")));
    }

    private static String attribute(String name, double value) {
        return attribute(name, number(value));
    }

    private static String attribute(String name, String value) {
        return " " + name + "=\"" + value + "\"";
    }

    private static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** XML cannot hold a lone surrogate or U+FFFE and U+FFFF, even escaped. */
    private static String escaped(String text) {
        return Words.printable(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replaceAll("[\\p{Cs}\\x{fffe}\\x{ffff}]", "?");
    }
}
