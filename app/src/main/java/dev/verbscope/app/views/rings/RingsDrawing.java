package dev.verbscope.app.views.rings;

import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.timeline.SlotStatus;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import javafx.geometry.HPos;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** The whole picture: a dial for each ring, the strip of the current one, and a legend. */
final class RingsDrawing implements Drawing {
    private static final double LEGEND = 20;
    private static final double SIDE = 12;

    /** The other end's rings are drawn too only if every dial can be this large. */
    private static final double ROOMY_DIAL = 104;

    private final RingsModel model;
    private List<RingDial> dials = List.of();
    private @Nullable SlotStrip strip;

    RingsDrawing(RingsModel model) {
        this.model = model;
    }

    /** Where the latest painting put the dials. */
    List<RingDial> dials() {
        return dials;
    }

    Optional<SlotStrip> strip() {
        return Optional.ofNullable(strip);
    }

    @Override
    public void paint(Pen pen) {
        ShownRing current = model.current().orElse(null);
        if (current == null) {
            return;
        }
        double legend = pen.height() >= 250 ? LEGEND : 0;
        double stripHeight = (pen.height() > 330 ? 70 : pen.height() > 200 ? 56 : 46)
                + (current.hasOwnerBit() ? SlotStrip.OWNERS : 0);
        double dialsHeight = Math.max(0, pen.height() - legend - stripHeight - 4);
        dials = dialsHeight < 54 ? List.of() : arrange(pen.width(), dialsHeight);
        for (RingDial dial : dials) {
            boolean chosen = dial.shown().key().equals(current.key());
            dial.paint(pen, chosen ? model.window() : null, chosen ? model.slot() : OptionalInt.empty());
        }
        double top = dials.isEmpty() ? 2 : dialsHeight + 4;
        strip = new SlotStrip(
                current, model.window(), new Rectangle2D(SIDE, top, Math.max(1, pen.width() - 2 * SIDE), stripHeight));
        strip.paint(pen, model.slot());
        if (legend > 0) {
            paintLegend(pen, current);
        }
    }

    private List<RingDial> arrange(double width, double height) {
        List<ShownRing> both = model.bothEnds();
        boolean roomy = size(both.size(), columns(both.size(), width, height), width, height) >= ROOMY_DIAL;
        List<ShownRing> rings = roomy ? both : model.currentEnd();
        int columns = columns(rings.size(), width, height);
        double across = width / columns;
        double down = height / Math.ceilDiv(rings.size(), columns);
        return IntStream.range(0, rings.size())
                .mapToObj(i -> new RingDial(
                        rings.get(i),
                        new Rectangle2D(i % columns * across, Math.floorDiv(i, columns) * down, across, down)))
                .toList();
    }

    /** The number of columns that gives the largest dials with every row full, so that each end keeps its own rows. */
    private static int columns(int count, double width, double height) {
        return IntStream.rangeClosed(1, count)
                .filter(columns -> count % columns == 0 || columns == Math.ceilDiv(count, 2))
                .boxed()
                .max(Comparator.comparingDouble(columns -> size(count, columns, width, height)))
                .orElse(1);
    }

    private static double size(int count, int columns, double width, double height) {
        return Math.min(width / columns, height / Math.ceilDiv(count, columns) - RingDial.CAPTION);
    }

    private void paintLegend(Pen pen, ShownRing current) {
        Palette palette = pen.palette();
        var statuses = EnumSet.noneOf(SlotStatus.class);
        dials.forEach(dial -> dial.shown().ring().spans().forEach(span -> statuses.add(span.status())));
        statuses.remove(SlotStatus.EMPTY);
        double y = pen.height() - LEGEND / 2 - 2;
        double x = SIDE;
        for (SlotStatus status : statuses) {
            x = legendItem(
                    pen, x, y, SlotLook.fill(status, palette), SlotLook.sign(status), palette.text(), status.label());
        }
        if (current.hasOwnerBit()) {
            x = legendItem(pen, x, y, palette.muted(), "1", palette.background(), current.ownerName() + " bit");
        }
        x = legendItem(pen, x, y, palette.background(), "P", palette.accent(), "producer");
        legendItem(pen, x, y, palette.background(), "C", palette.success(), "consumer");
    }

    private static double legendItem(Pen pen, double x, double y, Color fill, String sign, Color ink, String words) {
        double end = x + 17 + Type.SMALL.width(words);
        if (end <= pen.width()) {
            pen.fillRect(x, y - 6.5, 13, 13, 2, fill);
            pen.text(sign, x + 6.5, y, HPos.CENTER, Type.SMALL_BOLD, ink);
            pen.text(words, x + 17, y, Type.SMALL, pen.palette().muted());
        }
        return end + 11;
    }
}
