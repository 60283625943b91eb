package dev.verbscope.app.views.breakpoints;

import dev.verbscope.app.debugger.DebuggerSheet;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.widget.AdaptiveSplit;
import javafx.scene.Node;

/** Breakpoints on the left and watches on the right, or one above the other in a tall pane. */
public final class BreakpointsView implements View {
    private final BreakpointList breakpoints;
    private final WatchList watches;
    private final AdaptiveSplit root;

    public BreakpointsView(Workbench workbench) {
        breakpoints = new BreakpointList(workbench);
        watches = new WatchList(workbench);
        root = DebuggerSheet.dressed(new AdaptiveSplit(breakpoints, watches, 600, 0.5, 0.5));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        watches.show(moment);
    }
}
