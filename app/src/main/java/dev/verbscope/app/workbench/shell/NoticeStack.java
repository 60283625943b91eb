package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.task.Notices;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Severity;
import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.codicons.Codicons;

/** The notices, as cards in the window's lower right corner. */
final class NoticeStack extends VBox {
    private static final Duration GOOD_NEWS_STAYS = Duration.seconds(5);

    private final Notices notices;

    NoticeStack(Notices notices) {
        this.notices = notices;
        getStyleClass().add("notices");
        setPickOnBounds(false);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        StackPane.setAlignment(this, Pos.BOTTOM_RIGHT);
        notices.shown().subscribe(this::rebuild);
        rebuild();
    }

    private void rebuild() {
        getChildren().setAll(notices.shown().stream().map(this::card).toList());
    }

    private Node card(Notices.Notice notice) {
        Runnable dismiss = () -> notices.shown().remove(notice);
        var text = new VBox(6, Widgets.paragraph(notice.message()));
        HBox.setHgrow(text, Priority.ALWAYS);
        if (!notice.details().isEmpty()) {
            text.getChildren().add(Widgets.link("Copy details", () -> Widgets.copy(notice.details())));
        }
        if (notice.severity() == Severity.INFO) {
            var wait = new PauseTransition(GOOD_NEWS_STAYS);
            wait.setOnFinished(_ -> dismiss.run());
            wait.play();
        }
        Node icon =
                notice.severity() == Severity.INFO ? Icons.of(Codicons.PASS, "success") : Icons.of(notice.severity());
        HBox card = new HBox(icon, text, Widgets.iconButton(Codicons.CLOSE, "Dismiss (Esc)", dismiss));
        card.setAccessibleText(notice.message());
        return Widgets.styled(card, "floating", "notice");
    }
}
