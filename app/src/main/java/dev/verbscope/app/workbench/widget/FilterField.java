package dev.verbscope.app.workbench.widget;

import atlantafx.base.controls.CustomTextField;
import dev.verbscope.app.workbench.theme.Icons;
import javafx.css.PseudoClass;
import javafx.scene.Cursor;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.text.Text;
import org.kordamp.ikonli.codicons.Codicons;

/** A field to filter or search in. Escape clears it, and Find goes to the one in the active view. */
public final class FilterField extends CustomTextField {
    private static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");

    private final Text icon = Icons.of(Codicons.SEARCH, "muted");

    public FilterField(String prompt) {
        getStyleClass().add("filter-field");
        setPromptText(prompt);
        setAccessibleText(prompt);
        setLeft(icon);
        Button clear = Widgets.iconButton(Codicons.CLOSE, "Clear", this::clear);
        clear.setFocusTraversable(false);
        clear.setCursor(Cursor.DEFAULT);
        clear.visibleProperty().bind(textProperty().isNotEmpty());
        setRight(clear);
        setMinWidth(60);
        HBox.setHgrow(this, Priority.ALWAYS);
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE && !getText().isEmpty()) {
                clear();
                key.consume();
            }
        });
    }

    /** Down and Enter take the keyboard on to what was found. */
    public void leadTo(Runnable enter) {
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.DOWN) {
                enter.run();
                key.consume();
            }
        });
    }

    /** Takes the keyboard on to a table's selected row, or else to its first. */
    public void leadTo(TableView<?> table) {
        leadTo(() -> {
            table.requestFocus();
            if (table.getSelectionModel().isEmpty()) {
                table.getSelectionModel().selectFirst();
            }
        });
    }

    /** Marks the text as wrong, with the reason as its tooltip; an empty reason takes the mark away. */
    public void setProblem(String reason) {
        pseudoClassStateChanged(DANGER, !reason.isEmpty());
        Icons.set(icon, reason.isEmpty() ? Codicons.SEARCH : Codicons.ERROR, reason.isEmpty() ? "muted" : "danger");
        setTooltip(reason.isEmpty() ? null : Widgets.tooltip(reason));
        setAccessibleHelp(reason);
    }
}
