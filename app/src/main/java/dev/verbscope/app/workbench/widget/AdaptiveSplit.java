package dev.verbscope.app.workbench.widget;

import dev.verbscope.app.workbench.theme.Appearance;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;

/** Two panes that stand side by side where there is width for it, and otherwise one above the other. */
public final class AdaptiveSplit extends SplitPane {
    private final double leastWidth;
    private final double across;
    private final double down;
    private boolean placed;

    /** {@code across} and {@code down} are the first pane's share of the width, and of the height. */
    public AdaptiveSplit(Node first, Node second, double leastWidth, double across, double down) {
        super(first, second);
        this.leastWidth = leastWidth;
        this.across = across;
        this.down = down;
        setMinSize(0, 0);
    }

    @Override
    public void resize(double width, double height) {
        boolean wide = width >= leastWidth * Appearance.zoom().get() || width > 2.2 * height;
        Orientation wanted = wide ? Orientation.HORIZONTAL : Orientation.VERTICAL;
        if (width > 0 && (!placed || wanted != getOrientation())) {
            placed = true;
            setOrientation(wanted);
            setDividerPositions(wide ? across : down);
        }
        super.resize(width, height);
    }
}
