package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.theme.Appearance;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Arranges the fields, the bit map and the hex to suit the room. An open tool takes the place of the last two. */
final class Panes extends StackPane {
    private static final double WIDE = 700;
    private static final double HEX_ROW = 17;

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
    private final SplitPane outer = new SplitPane();
    private final SplitPane inner = new SplitPane();
    private final Map<Node, Boolean> chosen = new HashMap<>();
    private @Nullable Node tool;
    private @Nullable Plan plan;
    private boolean unplaced;
    private int words;
    private int bytes;

    Panes(Node fields, Node bits, Node hex) {

        this.bits = bits;
        this.hex = hex;
        inner.setOrientation(Orientation.VERTICAL);
        inner.setMinSize(0, 0);
        outer.getItems().addAll(fields, inner);
        getChildren().add(outer);
        setMinSize(0, 0);
    }

    void setTool(@Nullable Node next) {
        tool = next;
        arrange(getWidth(), getHeight());
    }

    /** A short structure gives the room that it does not need to the fields. */
    void fit(Sheet sheet) {
        words = BitMap.words(sheet);
        bytes = sheet.bytes().length();
        arrange(getWidth(), getHeight());
    }

    /** A switch for one of the two panes, which until it is used follows the room. */
    Command toggle(String title, Node pane) {
        boolean shown = plan != null && (pane.equals(plan.first) || pane.equals(plan.second));
        return Command.of("", title, () -> {
                    chosen.put(pane, !shown);
                    arrange(getWidth(), getHeight());
                })
                .checkedWhen(new SimpleBooleanProperty(shown));
    }

    @Override
    public void resize(double width, double height) {
        arrange(width, height);
        super.resize(width, height);
    }

    private Plan plan(double width, double height) {
        boolean wide = width >= WIDE || width > 2.4 * height;
        if (tool != null) {
            return new Plan(wide, tool, null, wide ? 0.45 : 0.35, 0);
        }
        double bitsHeight = BitMap.HEADING + BitMap.ROW * words + 2;
        double hexHeight = HEX_ROW * Math.ceilDiv(bytes, (wide ? width / 2 : width) >= 404 ? 16 : 8) + 12;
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
                wide ? 0.53 : 1 - needed / height,
                firstShare);
    }

    private void arrange(double width, double height) {
        double zoom = Appearance.zoom().get();
        Plan next = width <= 0 || height <= 0 ? null : plan(width / zoom, height / zoom);
        // A note that comes or goes must not move the dividers, least of all ones that the user has placed.
        if (next == null || (plan != null && plan.resembles(next))) {
            return;
        }
        if (plan == null || !Objects.equals(plan.first, next.first) || !Objects.equals(plan.second, next.second)) {
            inner.getItems()
                    .setAll(Stream.of(next.first, next.second)
                            .filter(Objects::nonNull)
                            .toList());
            if (next.first == null) {
                outer.getItems().remove(inner);
            } else if (!outer.getItems().contains(inner)) {
                outer.getItems().add(inner);
            }
        }
        plan = next;
        outer.setOrientation(next.wide ? Orientation.HORIZONTAL : Orientation.VERTICAL);
        unplaced = true;
        requestLayout();
    }

    /** A split pane forgets a position that it is given before it has laid its items out at their new size. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (unplaced && plan != null) {
            unplaced = false;
            place(outer, plan.fieldShare);
            place(inner, plan.firstShare);
        }
    }

    private static void place(SplitPane split, double share) {
        split.applyCss();
        split.layout();
        split.setDividerPositions(share);
        split.layout();
    }
}
