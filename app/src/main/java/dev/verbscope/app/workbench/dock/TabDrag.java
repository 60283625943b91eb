package dev.verbscope.app.workbench.dock;

import dev.verbscope.app.workbench.widget.Widgets;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Dragging a tab to another place. It follows plain mouse events, which also arrive where there is no display. */
final class TabDrag {
    private static final double THRESHOLD = 6;
    /** The share of a group, along each of its edges, where a drop splits it. */
    private static final double EDGE = 0.27;

    private record Target(String anchor, @Nullable Side side, String before, Bounds area) {}

    private final Dock dock;
    private final Region hint = Widgets.styled(new Region(), "dock-drop-hint");
    private Point2D pressedAt = Point2D.ZERO;
    private @Nullable String held;
    private @Nullable Target target;

    TabDrag(Dock dock) {
        this.dock = dock;
        hint.setManaged(false);
        hint.setMouseTransparent(true);
        hint.setVisible(false);
        dock.addEventFilter(MouseEvent.MOUSE_DRAGGED, this::follow);
        dock.addEventFilter(MouseEvent.MOUSE_RELEASED, this::release);
    }

    Node hint() {
        return hint;
    }

    void install(Node tab, String view) {
        tab.addEventHandler(MouseEvent.MOUSE_PRESSED, press -> {
            held = press.getButton() == MouseButton.PRIMARY ? view : null;
            pressedAt = inScene(press);
        });
    }

    private void follow(MouseEvent move) {
        if (held != null && (target != null || inScene(move).distance(pressedAt) > THRESHOLD)) {
            aim(targetAt(inScene(move)));
        }
    }

    private void release(MouseEvent release) {
        follow(release);
        String view = held;
        Target drop = target;
        held = null;
        aim(null);
        if (view != null && drop != null) {
            dock.move(view, drop.anchor(), drop.side(), drop.before());
        }
    }

    private static Point2D inScene(MouseEvent event) {
        return new Point2D(event.getSceneX(), event.getSceneY());
    }

    private void aim(@Nullable Target next) {
        target = next;
        hint.setVisible(next != null);
        if (next != null) {
            Bounds area = dock.sceneToLocal(next.area());
            hint.resizeRelocate(area.getMinX(), area.getMinY(), area.getWidth(), area.getHeight());
        }
    }

    private @Nullable Target targetAt(Point2D point) {
        for (TabGroup group : dock.groups()) {
            Point2D at = group.sceneToLocal(point);
            if (group.getLayoutBounds().contains(at)) {
                return at.getY() <= group.headerHeight() ? amongTabs(group, at) : overBody(group, at);
            }
        }
        return null;
    }

    private static Target amongTabs(TabGroup group, Point2D at) {
        return group.tabAfter(at.getX())
                .map(tab -> new Target(
                        group.front(),
                        null,
                        tab.getKey(),
                        group.localToScene(new BoundingBox(tab.getValue().getLayoutX(), 0, 3, group.headerHeight()))))
                .orElse(new Target(group.front(), null, "", group.localToScene(group.getLayoutBounds())));
    }

    private static Target overBody(TabGroup group, Point2D at) {
        double width = group.getWidth();
        double height = group.getHeight();
        double across = at.getX() / width;
        double down = at.getY() / height;
        double toSide = Math.min(across, 1 - across);
        double toEnd = Math.min(down, 1 - down);
        Side side = Math.min(toSide, toEnd) > EDGE
                ? null
                : toSide < toEnd ? (across < 0.5 ? Side.LEFT : Side.RIGHT) : (down < 0.5 ? Side.TOP : Side.BOTTOM);
        var area = new BoundingBox(
                side == Side.RIGHT ? width / 2 : 0,
                side == Side.BOTTOM ? height / 2 : 0,
                side != null && side.isVertical() ? width / 2 : width,
                side != null && side.isHorizontal() ? height / 2 : height);
        return new Target(group.front(), side, "", group.localToScene(area));
    }
}
