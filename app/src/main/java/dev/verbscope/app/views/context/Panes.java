package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.Split;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Arranges the fields, the bit map and the hex to suit the room. An open tool takes the place of the last two. */
final class Panes extends Split {
    private static final double WIDE = 700;
    private static final double LEAST_FIELD_SHARE = 0.53;
    /** Where the three stand side by side only for want of height, the meanings must still be read. */
    private static final double LOW_PANE_FIELD_SHARE = 0.63;

    /** Enough for a digit in each bit of a 64-bit word. */
    private static final double BITS_WIDTH = 570;

    /** Null is nothing shown there. The shares are those of the fields and of the first of the other two. */
    private record Plan(
            boolean wide, @Nullable Node first, @Nullable Node second, double fieldShare, double firstShare) {
        boolean resembles(Plan other) {
            return wide == other.wide
                    && Objects.equals(first, other.first)
                    && Objects.equals(second, other.second)
                    && Math.abs(fieldShare - other.fieldShare) < 0.07
                    && Math.abs(firstShare - other.firstShare) < 0.15;
        }
    }

    private final Node bits;
    private final Node hex;
    private final Node fields;
    private final Split inner = new Split();
    private final Map<Node, Boolean> chosen = new HashMap<>();
    private @Nullable Node tool;
    private @Nullable Plan plan;

    private boolean filled;
    private int words;
    private int bytes;

    Panes(Node fields, Node bits, Node hex) {

        this.bits = bits;
        this.hex = hex;
        this.fields = fields;
    }

    void setTool(@Nullable Node next) {
        tool = next;
        suit(getWidth(), getHeight());
    }

    /** A short structure gives the room that it does not need to the fields. */
    void fit(Sheet sheet) {
        filled = true;
        words = BitMap.words(sheet);
        bytes = sheet.bytes().length();
        suit(getWidth(), getHeight());
    }

    /** A switch for one of the two panes, which until it is used follows the room. */
    Command toggle(String title, Node pane) {
        boolean shown = plan != null && (pane.equals(plan.first) || pane.equals(plan.second));
        return Command.of("", title, () -> {
                    chosen.put(pane, !shown);
                    suit(getWidth(), getHeight());
                })
                .checkedWhen(new SimpleBooleanProperty(shown));
    }

    @Override
    public void resize(double width, double height) {
        suit(width, height);
        super.resize(width, height);
    }

    private Plan plan(double width, double height) {
        boolean wide = width >= WIDE || width > 2.4 * height;
        if (tool != null) {
            return new Plan(wide, tool, null, wide ? 0.45 : 0.35, 0);
        }
        double fieldShare = width < WIDE ? LOW_PANE_FIELD_SHARE : Math.max(LEAST_FIELD_SHARE, 1 - BITS_WIDTH / width);
        double bitsHeight = BitMap.HEADING + BitMap.ROW * words + 2;
        double hexHeight =
                Hex.ROW * Math.ceilDiv(bytes, (wide ? width * (1 - fieldShare) : width) >= 404 ? 16 : 8) + 12;
        double room = wide ? height : height * 0.5;
        boolean showHex = chosen.getOrDefault(hex, room >= Math.min(hexHeight, 80));
        boolean showBits =
                chosen.getOrDefault(bits, room >= Math.min(bitsHeight, 110) + (showHex ? Math.min(hexHeight, 76) : 0));
        double needed =
                Math.min(wide || showBits ? room : 0.7 * room, (showBits ? bitsHeight : 0) + (showHex ? hexHeight : 0));
        double hexPart = Math.min(hexHeight, Math.max(needed * 0.4, needed - bitsHeight));
        double firstShare = wide && needed < room ? (bitsHeight + 8) / room : 1 - hexPart / Math.max(1, needed);
        return new Plan(
                wide,
                showBits ? bits : showHex ? hex : null,
                showBits && showHex ? hex : null,
                wide ? fieldShare : 1 - needed / height,
                firstShare);
    }

    private void suit(double width, double height) {
        double zoom = Appearance.zoom().get();
        Plan next = width <= 0 || height <= 0 || !filled ? null : plan(width / zoom, height / zoom);
        // A note that comes or goes must not move the dividers, least of all ones that the user has placed.
        if (next == null || (plan != null && plan.resembles(next))) {
            return;
        }
        List<Node> beside =
                Stream.of(next.first, next.second).filter(Objects::nonNull).toList();
        inner.setPanes(beside);
        inner.arrange(false, next.firstShare);
        setPanes(beside.isEmpty() ? List.of(fields) : List.of(fields, inner));
        arrange(next.wide, next.fieldShare);
        plan = next;
    }
}
