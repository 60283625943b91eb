package dev.verbscope.app.cli;

import dev.verbscope.app.open.Opening;
import dev.verbscope.model.base.SafeFiles;
import java.util.List;
import java.util.Optional;

/** What the command line asks of the workbench. It is an interface so that no command has to load JavaFX. */
public interface Window {
    /**
     * How to pose the workbench for a picture.
     *
     * @param index the event to put the cursor on
     * @param perspective its name, or empty for the one that suits the source
     * @param views the ids of views to bring to the front
     * @param select words that pick the object to select; may be empty
     */
    record Pose(
            long index,
            boolean dark,
            int width,
            int height,
            double zoom,
            String perspective,
            List<String> views,
            boolean maximise,
            String select) {}

    /** Shows the workbench, and returns when it has been closed. */
    void show(List<Opening> openings);

    /** Draws the workbench with no display: on a source, or on the welcome page if there is none. Gives a PNG. */
    SafeFiles.Contents screenshot(Optional<Opening> source, Pose pose);
}
