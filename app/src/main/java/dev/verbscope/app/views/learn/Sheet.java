package dev.verbscope.app.views.learn;

import dev.verbscope.app.workbench.widget.Scroller;
import dev.verbscope.app.workbench.widget.Widgets;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The frame that every screen of the Learn view has: a heading, a body that scrolls, and buttons beneath. */
final class Sheet extends BorderPane {
    final Label title = Widgets.paragraph("", "title");
    final Label kicker = Widgets.label("", "heading");
    final ProgressBar progress = Widgets.styled(new ProgressBar(0), "small");
    final VBox body = Widgets.styled(new VBox(), "lesson-body");
    final HBox buttons = Widgets.styled(Widgets.bar(), "bottom", "lesson-buttons");

    private final ScrollPane scroll = new Scroller(body);

    Sheet() {
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        progress.setAccessibleText("Progress");
        progress.setMaxWidth(Double.MAX_VALUE);
        setTop(Widgets.styled(new VBox(kicker, title, progress), "lesson-head"));
        setCenter(scroll);
        setBottom(buttons);
        setMinSize(0, 0);
    }

    void scrollToTop() {
        scroll.setVvalue(0);
    }

    void scrollToBottom() {
        scroll.applyCss();
        scroll.layout();
        scroll.setVvalue(1);
    }
}
