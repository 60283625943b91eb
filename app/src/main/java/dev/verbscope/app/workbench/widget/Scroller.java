package dev.verbscope.app.workbench.widget;

import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Skin;
import org.jspecify.annotations.Nullable;

/** A scroll pane that keeps no picture of its content. JavaFX's own does, and holds on to it after the pane has gone. */
public class Scroller extends ScrollPane {
    public Scroller() {}

    public Scroller(@Nullable Node content) {
        super(content);
    }

    @Override
    protected final Skin<?> createDefaultSkin() {
        Skin<?> skin = super.createDefaultSkin();
        getChildren().forEach(part -> part.setCache(false));
        return skin;
    }
}
