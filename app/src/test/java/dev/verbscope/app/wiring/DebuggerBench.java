package dev.verbscope.app.wiring;

import dev.verbscope.app.debugger.Breakpoint;
import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.shell.Photographer;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Window;

/** Times the Sequence view and the Run menu in the whole window, on each file that is named. */
public final class DebuggerBench extends TimedWindow {
    public static void main(String[] files) {
        measure(DebuggerBench::new, files, (bench, file) -> bench.debug(load(file)));
    }

    private void debug(Timeline timeline) {
        long count = timeline.end();
        Session session = open(timeline);
        Workbench workbench = Photographer.call(window::workbench);
        Node ladder = Photographer.call(
                () -> Window.getWindows().getFirst().getScene().lookup("#ladder"));
        ScrollBar bar = barOf(ladder);
        run(() -> session.moveTo(count / 2));
        frames("scroll Sequence", _ -> wheel(ladder, -60, false));
        frames("zoom it", frame -> wheel(ladder, frame / 30 % 2 == 0 ? -14 : 14, true));
        run(() -> wheel(ladder, 1000, true));
        frames("drag its thumb", _ -> bar.setValue(random.nextDouble() * bar.getMax()));
        delays("jump in it", 60, _ -> bar.setValue(random.nextDouble() * bar.getMax()));
        delays("jump the cursor", 90, _ -> session.moveTo(random.nextLong(count)));
        for (String command : List.of("step.packet", "back.packet", "step.operation", "back.engine")) {
            delays(command, 60, _ -> workbench.commands().run(command));
        }
        for (String condition : List.of("enters(ERR)", "bth.psn == 16000000")) {
            run(() -> Breakpoints.of(workbench).all().setAll(Breakpoint.when(condition)));
            run(() -> session.moveTo(0));
            delays("run through, for " + condition, 1, _ -> workbench.commands().run("run.forwards"));
        }
    }

    private static void wheel(Node node, double distance, boolean control) {
        node.fireEvent(new ScrollEvent(
                ScrollEvent.SCROLL,
                0,
                0,
                0,
                0,
                false,
                control,
                false,
                control,
                false,
                false,
                0,
                distance,
                0,
                distance,
                ScrollEvent.HorizontalTextScrollUnits.NONE,
                0,
                ScrollEvent.VerticalTextScrollUnits.NONE,
                0,
                0,
                null));
    }
}
