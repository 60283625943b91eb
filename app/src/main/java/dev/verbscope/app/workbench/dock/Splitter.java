package dev.verbscope.app.workbench.dock;

import dev.verbscope.app.workbench.widget.Widgets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** Lays parts out in proportion, with a hairline between each two that can be dragged. */
final class Splitter extends Region {
    private static final double GRIP = 3;
    private static final double SMALLEST_PART = 70;

    private final boolean row;
    private final List<Region> parts;
    private final double[] shares;
    private final List<Region> dividers = new ArrayList<>();

    Splitter(boolean row, List<Region> parts, double[] shares, Runnable resized) {
        this.row = row;
        this.parts = parts;
        double total = Arrays.stream(shares).sum();
        this.shares = Arrays.stream(shares).map(share -> share / total).toArray();
        getChildren().addAll(parts);
        for (int i = 0; i < parts.size() - 1; i++) {
            int index = i;
            Region divider = Widgets.styled(new Region(), "dock-divider", row ? "upright" : "level");
            divider.setCursor(row ? Cursor.H_RESIZE : Cursor.V_RESIZE);
            divider.setOnMouseDragged(drag -> {
                Point2D at = sceneToLocal(drag.getSceneX(), drag.getSceneY());
                moveDivider(index, row ? at.getX() : at.getY());
            });
            divider.setOnMouseReleased(_ -> resized.run());
            dividers.add(divider);
        }
        getChildren().addAll(dividers);
    }

    /** The present shares, with each part as {@code describe} gives it. */
    Arrangement arrangement(Function<Region, Arrangement> describe) {
        return new Arrangement.Split(
                row,
                IntStream.range(0, parts.size())
                        .mapToObj(i -> new Arrangement.Part(
                                (int) Math.max(1, Math.round(1000 * shares[i])), describe.apply(parts.get(i))))
                        .toList());
    }

    /** Gives a part more room, or less, at the cost of a neighbour; false if this splits the other way. */
    boolean grow(Node part, boolean across, double pixels) {
        int index = parts.indexOf(part);
        if (across == row) {
            int divider = Math.min(index, parts.size() - 2);
            double position = length() * Arrays.stream(shares, 0, divider + 1).sum();
            moveDivider(divider, position + (divider == index ? pixels : -pixels));
        }
        return across == row;
    }

    private double length() {
        return row ? getWidth() : getHeight();
    }

    private void moveDivider(int index, double position) {
        double start = Arrays.stream(shares, 0, index).sum();
        double both = shares[index] + shares[index + 1];
        double least = Math.min(SMALLEST_PART / length(), both / 2);
        shares[index] = Math.clamp(position / length() - start, least, both - least);
        shares[index + 1] = both - shares[index];
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double start = 0;
        double covered = 0;
        for (int i = 0; i < parts.size(); i++) {
            covered += shares[i];
            double end = i == parts.size() - 1 ? length() : Math.round(covered * length());
            place(parts.get(i), start, end - start);
            if (i < dividers.size()) {
                place(dividers.get(i), end - GRIP, 2 * GRIP + 1);
            }
            start = end + 1;
        }
    }

    private void place(Region node, double start, double size) {
        if (row) {
            node.resizeRelocate(start, 0, size, getHeight());
        } else {
            node.resizeRelocate(0, start, getWidth(), size);
        }
    }
}
