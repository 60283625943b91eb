package dev.verbscope.app.debugger;

import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.condition.Condition;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

/** The base of the debugger's tests: a view with the Run menu, real simulations, and drafts in a temporary folder. */
public abstract class DebuggerTest extends ViewTest {
    @TempDir
    protected Path folder;

    public static Timeline simulate(String text) {
        Timeline timeline = Sources.open(Input.ofText("test.yaml", text));
        timeline.awaitEnd();
        return timeline;
    }

    public static Timeline example(String name) {
        return simulate(Examples.named(name).orElseThrow().text());
    }

    public static List<Event> matches(Timeline timeline, String condition) {
        timeline.awaitEnd();
        return Search.after(timeline, -1, Condition.parse(condition), 100_000, Progress.NONE);
    }

    protected final <V extends View> V debug(Timeline timeline, Function<Workbench, V> view) {
        return show(
                timeline,
                view,
                desk -> desk.shared(Drafts.class, _ -> new Drafts(folder.resolve("drafts"))),
                new RunMenu(),
                new ScenarioMenu());
    }

    /** The events of the present run that meet a condition. */
    protected final List<Event> matches(String condition) {
        return matches(moment().timeline(), condition);
    }

    /** Moves to the first event that meets a condition. */
    protected final Event goTo(String condition) {
        Event event = matches(condition).getFirst();
        act(() -> workbench.session().showEvent(event.index()));
        return event;
    }

    protected final Event current() {
        return Objects.requireNonNull(moment().event());
    }

    protected final void key(KeyCode... keys) {
        push(keys);
        settle();
    }

    protected final void await(Callable<Boolean> condition) throws TimeoutException {
        WaitForAsyncUtils.waitFor(60, TimeUnit.SECONDS, () -> fx(condition));
        settle();
    }

    protected final String script() {
        settle();
        return fx(() -> Script.of(workbench).text());
    }
}
