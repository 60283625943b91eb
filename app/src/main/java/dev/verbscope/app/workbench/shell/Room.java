package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.theme.Appearance;
import javafx.stage.Stage;

/** How many views a window can show side by side, at the present size of type. */
enum Room {
    /** A desktop's screen. */
    AMPLE,
    /** A laptop's. */
    SNUG,
    /** A small window, or large type on a projector. */
    CRAMPED;

    static Room in(Stage stage) {
        double width = stage.getWidth() / Appearance.zoom().get();
        double height = stage.getHeight() / Appearance.zoom().get();
        return width < 1000 || height < 600 ? CRAMPED : width < 1500 || height < 850 ? SNUG : AMPLE;
    }
}
