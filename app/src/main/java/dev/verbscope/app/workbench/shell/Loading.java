package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.function.Consumer;

/**
 * Takes a blank desk from an opening to its views.
 *
 * @param then is given the desk once it has the timeline, before it has any view
 */
record Loading(MainWindow window, SourceDesk desk, Opening opening, Consumer<Workbench> then) {
    void start() {
        desk.expect(opening);
        desk.tasks().latest().request(this::open, Runnable::run);
    }

    /** Runs in the background, and returns what to do next. The survey need not wait for a window that is starting. */
    private Runnable open(Progress progress) {
        Timeline timeline = null;
        try {
            Timeline opened = opening.opener().get();
            timeline = opened;
            desk.tasks().later(0, () -> desk.adopt(opened, then));
            Survey found = Survey.of(opened, progress);
            return () -> place(found);
        } catch (RuntimeException failure) {
            return () -> {
                window.notices().failure(failure);
                window.close(desk);
            };
        } finally {
            // The session may never have got it.
            if (timeline != null && progress.cancelled()) {
                timeline.close();
            }
        }
    }

    private void place(Survey found) {
        Session session = desk.session();
        if (!session.placed()) {
            session.suggest(found.index(), found.selection());
            session.followingProperty().set(session.timeline().status().phase() == Status.Phase.FOLLOWING);
        } else if (session.selection() instanceof Selection.None) {
            session.select(found.selection());
        }
        // Views that were made any sooner would be laid out for a moment that is about to pass.
        session.onceCurrent(() -> {
            if (window.desks().contains(desk)) {
                desk.arrange(found);
            }
        });
    }
}
