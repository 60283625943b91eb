package dev.verbscope.app.workbench;

import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Notices;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.model.timeline.Timeline;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The window, as the views and features of one open source see it. Each source has its own, with its own views, and
 * all that was added through it goes when the source is closed. Use it on the FX thread only.
 */
public interface Workbench {
    Session session();

    Commands commands();

    Tasks tasks();

    Notices notices();

    Dialogs dialogs();

    Settings settings();

    /** Brings a view to the front, opening it if it is closed, and leaves the keyboard's focus where it is. */
    void reveal(String viewId);

    /** Reveals a view and draws a frame round it, in place of any earlier frame. Null only takes the frame away. */
    void pointAt(@Nullable String viewId);

    void setPerspective(Perspective perspective);

    /** Opens a file as another source. */
    void open(Path file);

    /**
     * Opens another source. The opener runs off the FX thread, and may throw {@code InputException}.
     *
     * @param then is given the new source's workbench before its views are made
     */
    void open(String title, Supplier<Timeline> opener, Consumer<Workbench> then);

    /** Closes this source's tab, unless it is the welcome page or the user objects. */
    void closeSource();

    /** Every open source, this one too, in the order of their tabs. */
    List<Session> sources();

    /** This source's one object of a class, made on first use: state that several views and features share. */
    <T> T shared(Class<T> type, Function<Workbench, T> maker);

    /** Adds a check, which may ask the user, that must pass before the source or the window is closed. */
    void beforeClose(BooleanSupplier mayClose);

    /** Runs an action when the source or the window is closed, while the timeline is still open. */
    void onClose(Runnable action);
}
