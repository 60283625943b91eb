package dev.verbscope.app.views.rings;

import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.timeline.Ring;
import java.util.List;
import java.util.OptionalInt;
import javafx.geometry.HPos;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;

/** Part of a ring laid out straight. The wider a slot is, the more it says of its entry. */
record SlotStrip(ShownRing shown, SlotWindow window, Rectangle2D box) {
    /** The height of the row of owner bits. */
    static final double OWNERS = 13;

    private static final double NUMBERS = 14;
    private static final double POINTERS = 14;

    private static final double NARROWEST_CELL = 5;

    OptionalInt slotAt(Point2D point) {
        int offset = (int) ((point.getX() - box.getMinX()) / cell());
        return box.contains(point)
                ? OptionalInt.of(window.slotAt(Math.min(offset, window.count() - 1)))
                : OptionalInt.empty();
    }

    double cell() {
        return box.getWidth() / window.count();
    }

    void paint(Pen pen, OptionalInt selected) {
        Palette palette = pen.palette();
        int bins = Math.clamp((long) box.getWidth() / 2, 1, window.count());
        double bin = box.getWidth() / bins;
        for (var run : SlotBins.runs(SlotBins.statuses(shown.ring(), window, bins))) {
            Color fill = SlotLook.fill(run.value(), palette);
            pen.fillRect(box.getMinX() + run.from() * bin, top(), (run.to() - run.from()) * bin, height(), fill);
        }
        if (shown.hasOwnerBit()) {
            paintOwners(pen, bins, bin);
        }
        for (int offset = 0; cell() >= NARROWEST_CELL && offset < window.count(); offset++) {
            paintEntry(pen, offset);
        }
        paintNumbers(pen);
        if (window.shows(0) && window.first() != 0) {
            double wrap = x(window.offsetOf(0));
            pen.line(wrap, box.getMinY(), wrap, box.getMaxY() - POINTERS, Outline.of(palette.muted(), 1.4));
        }
        if (selected.isPresent() && window.shows(selected.getAsInt())) {
            double left = x(window.offsetOf(selected.getAsInt()));
            pen.strokeRect(left, top(), Math.max(cell(), 2), height(), 2, Outline.of(palette.text(), 1.8));
        }
        paintPointers(pen);
    }

    private void paintOwners(Pen pen, int bins, double bin) {
        Palette palette = pen.palette();
        double y = top() + height() + 1;
        List<Integer> owners = SlotBins.owners(shown, window, bins);
        for (var run : SlotBins.runs(owners)) {
            Color fill = palette.tint(palette.muted(), run.value() == 1 ? 1 : 0.1);
            pen.fillRect(box.getMinX() + run.from() * bin, y, (run.to() - run.from()) * bin, OWNERS - 1, fill);
        }
        for (int offset = 0; cell() >= 9 && offset < window.count(); offset++) {
            int bit = owners.get(offset);
            Color ink = bit == 1 ? palette.background() : palette.muted();
            pen.text(bit < 0 ? "" : "" + bit, x(offset + 0.5), y + 6, HPos.CENTER, Type.SMALL_MONO, ink);
        }
    }

    private void paintEntry(Pen pen, int offset) {
        int slot = window.slotAt(offset);
        Ring.Span span = shown.ring().spanOf(slot);
        int within = (slot - span.first()) % span.slotsPerEntry();
        if (within != 0 && offset != 0) {
            return;
        }
        Palette palette = pen.palette();
        pen.fillRect(Math.rint(x(offset)) - 1, top(), cell() > 14 ? 2 : 1, height(), palette.background());
        double width = cell() * Math.min(span.slotsPerEntry() - within, window.count() - offset);
        double centre = x(offset) + width / 2;
        double middle = top() + height() / 2;
        String sign = SlotLook.sign(span.status());
        String gist = width >= 44 ? shown.gist(slot).replaceFirst("^RDMA_", "") : "";
        if (!gist.isEmpty() && height() >= 32) {
            pen.text(sign, centre, middle - 7, HPos.CENTER, Type.SMALL, palette.text());
            pen.text(Type.SMALL.fit(gist, width - 4), centre, middle + 7, HPos.CENTER, Type.SMALL, palette.text());
        } else if (!gist.isEmpty()) {
            String words = Type.SMALL.fit(sign + " " + gist, width - 6);
            pen.text(words, centre, middle, HPos.CENTER, Type.SMALL, palette.text());
        } else if (width >= 11) {
            pen.text(sign, centre, middle, HPos.CENTER, Type.SMALL, palette.text());
        }
    }

    private void paintNumbers(Pen pen) {
        double room = Type.SMALL.width(Integer.toString(shown.ring().slots())) + 8;
        int every = 1;
        while (every * cell() < room) {
            every *= 2;
        }
        double free = box.getMinX() - 6;
        for (int offset = 0; offset < window.count(); ) {
            int slot = window.slotAt(offset);
            String number = Integer.toString(slot);
            double half = Type.SMALL.width(number) / 2;
            double centre = x(offset + 0.5);
            if (slot % every == 0 && centre - half >= free && centre + half <= box.getMaxX() + 6) {
                pen.text(
                        number,
                        centre,
                        box.getMinY() + 6,
                        HPos.CENTER,
                        Type.SMALL,
                        pen.palette().muted());
                free = centre + half + 4;
            }
            offset += Math.min(every - slot % every, shown.ring().slots() - slot);
        }
    }

    private void paintPointers(Pen pen) {
        OptionalInt producer = shown.index(Ring.PRODUCER);
        OptionalInt consumer = shown.index(Ring.CONSUMER);
        boolean producerLeft = producer.isPresent()
                && consumer.isPresent()
                && window.offsetOf(producer.getAsInt()) < window.offsetOf(consumer.getAsInt());
        consumer.ifPresent(
                slot -> pointer(pen, slot, "C", !producerLeft, pen.palette().success()));
        producer.ifPresent(
                slot -> pointer(pen, slot, "P", producerLeft, pen.palette().accent()));
    }

    /** Each letter is on the side away from the other pointer, so that the two never collide. */
    private void pointer(Pen pen, int slot, String letter, boolean left, Color colour) {
        if (window.shows(slot)) {
            double side = left ? -1 : 1;
            double x = x(window.offsetOf(slot) + 0.5) + side * Math.min(4, cell() / 4);
            double y = box.getMaxY() - POINTERS + 2;
            pen.arrowHead(x, y + 8, x, y, 8, colour);
            pen.text(letter, x + side * 8, y + 5, HPos.CENTER, Type.SMALL_BOLD, colour);
        }
    }

    private double x(double offset) {
        return box.getMinX() + offset * cell();
    }

    private double top() {
        return box.getMinY() + NUMBERS;
    }

    private double height() {
        return box.getHeight() - NUMBERS - POINTERS - (shown.hasOwnerBit() ? OWNERS : 0);
    }
}
