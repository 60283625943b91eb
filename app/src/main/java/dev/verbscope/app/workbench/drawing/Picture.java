package dev.verbscope.app.workbench.drawing;

import dev.verbscope.model.base.SafeFiles;
import java.awt.image.BufferedImage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A drawing at a size and in colours, ready to be saved. Call its methods on the FX thread. */
public record Picture(Drawing drawing, double width, double height, Palette palette) {
    /** Slides are shown larger than a pane is. */
    private static final double PNG_SCALE = 2;

    private static final double SLIDE_WIDTH = 1920;

    /** The longest side that every graphics card can hold. */
    private static final double LONGEST_SIDE = 4096;

    public String svg() {
        return SvgPen.write(drawing, width, height, palette);
    }

    public Image image() {
        double scale = Math.min(Math.max(PNG_SCALE, SLIDE_WIDTH / width), LONGEST_SIDE / Math.max(width, height));
        var canvas = new Canvas(Math.floor(width * scale), Math.floor(height * scale));
        CanvasPen.paint(canvas, drawing, palette, scale);
        return canvas.snapshot(null, null);
    }

    /** Paints now, as PNG if the file's name says so and else as SVG. Any thread may then write the result. */
    public SafeFiles.Contents contentsFor(Path file) {
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            return png(image());
        }
        byte[] text = svg().getBytes(StandardCharsets.UTF_8);
        return out -> out.write(text);
    }

    public static SafeFiles.Contents png(Image image) {
        return out -> {
            int across = (int) image.getWidth();
            int down = (int) image.getHeight();
            var pixels = new int[across * down];
            image.getPixelReader().getPixels(0, 0, across, down, PixelFormat.getIntArgbInstance(), pixels, 0, across);
            var copy = new BufferedImage(across, down, BufferedImage.TYPE_INT_RGB);
            copy.setRGB(0, 0, across, down, pixels, 0, across);
            try (var stream = new MemoryCacheImageOutputStream(out)) {
                ImageIO.write(copy, "png", stream);
            }
        };
    }
}
