package dev.verbscope.app.workbench;

import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import java.util.Optional;
import javafx.scene.Node;

/** One pane, for one source. It is made when first shown, and then lives until the source is closed. */
public interface View {
    Node node();

    /**
     * Shows a moment. This is called only while the view can be seen: when it comes to the front, and whenever the
     * cursor, the selection or the timeline's extent changes. It must be quick; hand anything slow to a {@link
     * Latest}.
     */
    void show(Moment moment);

    /** What File > Export picture saves, if this view is a drawing. */
    default Optional<Picture> picture() {
        return Optional.empty();
    }
}
