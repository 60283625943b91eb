package dev.verbscope.app.workbench.widget;

import dev.verbscope.app.workbench.theme.Appearance;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Two panes that stand side by side where there is width for it, and otherwise one above the other. */
public final class AdaptiveSplit extends Split {
    private final double leastWidth;
    private final double across;
    private final double down;
    private @Nullable Boolean wasWide;

    /** {@code across} and {@code down} are the first pane's share of the width, and of the height. */
    public AdaptiveSplit(Node first, Node second, double leastWidth, double across, double down) {
        setPanes(List.of(first, second));
        this.leastWidth = leastWidth;
        this.across = across;
        this.down = down;
    }

    @Override
    public void resize(double width, double height) {
        boolean wide = (width >= leastWidth * Appearance.zoom().get() && width > height) || width > 2.2 * height;

        if (width > 0 && !Objects.equals(wasWide, wide)) {
            wasWide = wide;
            arrange(wide, wide ? across : down);
        }
        super.resize(width, height);
    }
}
