package dev.verbscope.app.workbench.widget;

import dev.verbscope.app.workbench.theme.Icons;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;

/** Holds a view's content, or in its place says what would fill it. */
public final class EmptyPane extends StackPane {
    private final Node content;
    private final Ikon icon;
    private final VBox message = Widgets.styled(new VBox(), "empty-pane");

    private List<Object> said = List.of();

    /** Starts with the content shown. */
    public EmptyPane(Ikon icon, Node content) {
        super(content);
        this.icon = icon;
        this.content = content;
        setMinSize(0, 0);
    }

    public void showContent() {
        content.setVisible(true);
        getChildren().remove(message);
    }

    /**
     * Hides the content.
     *
     * @param title what is missing, in a few words
     * @param hint what would fill the pane
     * @param actions buttons or links that would
     */
    public void showEmpty(String title, String hint, Node... actions) {
        List<Object> next = List.of(title, hint, List.of(actions));
        if (getChildren().contains(message) && next.equals(said)) {
            return;
        }
        said = next;
        content.setVisible(false);
        message.getChildren()
                .setAll(Icons.of(icon), Widgets.paragraph(title, "strong"), Widgets.paragraph(hint, "muted"));
        message.getChildren().addAll(actions);
        if (!getChildren().contains(message)) {
            getChildren().add(message);
        }
    }

    public boolean isEmpty() {
        return !content.isVisible();
    }
}
