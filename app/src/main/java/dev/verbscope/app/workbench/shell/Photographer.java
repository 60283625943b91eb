package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.session.ObjectFilter;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Settling;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** Poses a window that nobody sees, and takes its picture. Use it off the FX thread. */
public record Photographer(MainWindow window) {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** Enough for the JVM to note which code a step runs. */
    private static final int REHEARSED_JUMPS = 50;

    /** Puts the cursor on an event, and selects the first object that a filter picks, or else something of interest. */
    public void place(long index, String objectFilter) {
        settle();
        if (call(() -> window.front().get().isWelcome())) {
            throw new InputException(
                    call(() -> window.notices().shown().getLast().message()));
        }
        Session session = call(() -> window.workbench().session());
        Timeline timeline = call(session::timeline);
        Selection selection = objectFilter.isEmpty()
                ? Survey.selectionAt(timeline, index)
                : firstObject(timeline.stateAt(index), objectFilter);
        run(() -> session.start(index, selection));
    }

    private static Selection firstObject(State state, String typed) {
        ObjectFilter filter = ObjectFilter.of(typed);
        return state.ids().stream()
                .filter(id -> state.object(id).filter(filter::accepts).isPresent())
                .<Selection>map(Selection.OfObject::new)
                .findFirst()
                .orElseThrow(() -> new InputException("no object matches '" + typed + "' at that step"));
    }

    /** Brings views to the front in turn, and lets the last fill the window if asked. */
    public void arrange(@Nullable Perspective perspective, List<String> views, boolean maximise) {
        settle();
        run(() -> {
            SourceDesk desk = window.front().get();
            if (perspective != null) {
                desk.setPerspective(perspective);
            }
            views.forEach(desk::reveal);
            if (maximise && !views.isEmpty()) {
                desk.dock().toggleMaximised(views.getLast());
            }
        });
    }

    /** Has the views for the next paste made now, and not when the window is next at rest. */
    public void standBy() {
        run(window.standby()::prepare);
        settle();
    }

    /** Draws the welcome page, each source as it opens, a paste, and every view of the last source. */
    public void tour(String pasted) {
        settle();
        SourceDesk last = call(window.front()::get);
        standBy();
        run(() -> Intake.open(pasted, "Pasted text", window));
        settle();
        run(window::showWelcome);
        for (SourceDesk desk : call(() -> List.copyOf(window.desks()))) {
            run(() -> window.bringToFront(desk));
            take();
        }
        run(() -> window.bringToFront(last));
        long events = call(() -> last.session().timeline().end());
        for (int jump = 0; jump < REHEARSED_JUMPS; jump++) {
            long index = jump * 37L % events;
            run(() -> last.session().stepTo(index));
            settle();
        }
        for (ViewType type : window.contents().views()) {
            run(() -> last.reveal(type.id()));
            settle();
        }
        take();
    }

    /** Waits until every view has drawn. A fault of ours is thrown, since the picture would hide it. */
    public Image take() {
        settle();
        return call(() -> {
            window.notices().shown().stream()
                    .filter(notice -> !notice.details().isEmpty())
                    .findFirst()
                    .ifPresent(notice -> {
                        throw new IllegalStateException(notice.details());
                    });
            return window.stage().getScene().snapshot(null);
        });
    }

    private void settle() {
        if (!Settling.await(window.tasks(), window.stage(), PATIENCE)) {
            throw new InputException("the views had not finished drawing after " + PATIENCE.toMinutes() + " minutes");
        }
    }

    /** Does something on the FX thread, and waits for it. */
    public static void run(Runnable action) {
        call(() -> {
            action.run();
            return action;
        });
    }

    /** Computes something on the FX thread. */
    public static <T> T call(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, Platform::runLater).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
