package dev.verbscope.app.workbench.widget;

import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/**
 * One pane, or two with a hairline between them that can be dragged. Unlike a SplitPane it keeps the share that it is
 * given, and so lays each pane out once, at its final size.
 */
public class Split extends Region {
    private static final double GRIP = 3;

    private final Region divider = Widgets.styled(new Region(), "dock-divider");
    private List<Node> panes = List.of();
    private boolean sideBySide;
    private double share = 0.5;

    public Split() {
        setMinSize(0, 0);
        getChildren().add(divider);
        divider.setOnMouseDragged(drag -> {
            Point2D at = sceneToLocal(drag.getSceneX(), drag.getSceneY());
            arrange(sideBySide, Math.clamp(sideBySide ? at.getX() / getWidth() : at.getY() / getHeight(), 0.1, 0.9));
        });
    }

    /** A pane that stays keeps its place in the scene, and so its focus and its styles. */
    public final void setPanes(List<Node> next) {
        getChildren().removeIf(child -> !child.equals(divider) && !next.contains(child));
        for (int i = 0; i < next.size(); i++) {
            if (!getChildren().contains(next.get(i))) {
                getChildren().add(i, next.get(i));
            }
        }
        panes = List.copyOf(next);
        divider.setVisible(next.size() > 1);
    }

    /** {@code firstShare} is the first pane's part of the width or the height. */
    public final void arrange(boolean beside, double firstShare) {
        sideBySide = beside;
        share = firstShare;
        divider.getStyleClass().setAll("dock-divider", beside ? "upright" : "level");
        divider.setCursor(beside ? Cursor.H_RESIZE : Cursor.V_RESIZE);
        requestLayout();
    }

    @Override
    protected final void layoutChildren() {
        double length = sideBySide ? getWidth() : getHeight();
        double end = panes.size() > 1 ? Math.rint(share * length) : length;
        for (int i = 0; i < panes.size(); i++) {
            place(panes.get(i), i == 0 ? 0 : end + 1, i == 0 ? end : Math.max(0, length - end - 1));
        }
        place(divider, end - GRIP, 2 * GRIP + 1);
    }

    private void place(Node node, double start, double size) {
        if (sideBySide) {
            node.resizeRelocate(start, 0, size, getHeight());
        } else {
            node.resizeRelocate(0, start, getWidth(), size);
        }
    }

    // What the panes would like never matters, so nobody is made to work it out.
    @Override
    protected final double computePrefWidth(double height) {
        return 0;
    }

    @Override
    protected final double computePrefHeight(double width) {
        return 0;
    }
}
