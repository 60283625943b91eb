package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.FilterField;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.codicons.Codicons;

/** A list to choose from by typing, which floats over the window: the command palette, and go to object. */
final class QuickPick extends StackPane {
    /** Enough to scroll through; past that, typing is quicker. */
    static final int MOST = 200;

    private static final int ROWS_IN_SIGHT = 12;

    record Choice(@Nullable Ikon icon, String title, String detail, Runnable action) {}

    private final MainWindow window;
    private final @Nullable Node focusedBefore;
    private final ListView<Choice> list = new ListView<>();
    private final Latest searches;
    private boolean searching;
    private boolean chooseWhenFound;

    /** {@code search} is given what has been typed, off the FX thread. */
    static void show(MainWindow window, String prompt, Function<String, List<Choice>> search) {
        window.layers().getChildren().removeIf(QuickPick.class::isInstance);
        var field = new FilterField(prompt);
        window.layers().getChildren().add(new QuickPick(window, field, search));
        field.applyCss();
        field.requestFocus();
    }

    /** Whether every word that was typed occurs in a text, in any letter case. */
    static Predicate<String> matcher(String typed) {
        List<String> words = List.of(typed.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
        return text -> words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    private QuickPick(MainWindow window, FilterField field, Function<String, List<Choice>> search) {
        this.window = window;
        focusedBefore = window.stage().getScene().getFocusOwner();
        searches = window.tasks().latest();
        list.setFocusTraversable(false);
        list.setAccessibleText("Matches");
        list.setPlaceholder(Widgets.label("Nothing matches", "muted"));
        list.setCellFactory(_ -> new ChoiceCell());
        VBox.setVgrow(list, Priority.ALWAYS);
        VBox card = Widgets.styled(new VBox(field, list), "floating", "quick-pick");
        card.setMaxHeight(USE_PREF_SIZE);
        list.setPrefHeight(0);
        getStyleClass().add("quick-pick-layer");
        getChildren().add(card);
        setOnMousePressed(press -> {
            if (!card.isHover()) {
                dismiss();
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        field.textProperty().subscribe(typed -> {
            searching = true;
            searches.replace(_ -> search.apply(typed), this::found);
        });
    }

    private void found(List<Choice> choices) {
        searching = false;
        list.getItems().setAll(choices);
        list.setPrefHeight(Math.clamp(choices.size(), 2, ROWS_IN_SIGHT)
                        * 28
                        * Appearance.zoom().get()
                + 2);
        highlight(0);
        if (chooseWhenFound) {
            choose();
        }
    }

    private void key(KeyEvent key) {
        int at = list.getSelectionModel().getSelectedIndex();
        switch (key.getCode()) {
            case ESCAPE -> dismiss();
            case ENTER -> choose();
            case DOWN, TAB -> highlight(at + 1);
            case UP -> highlight(at - 1);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void highlight(int index) {
        if (!list.getItems().isEmpty()) {
            int at = Math.floorMod(index, list.getItems().size());
            list.getSelectionModel().select(at);
            list.scrollTo(Math.max(0, at - 6));
        }
    }

    private void choose() {
        Choice choice = list.getSelectionModel().getSelectedItem();
        chooseWhenFound = searching;
        if (!searching && choice != null) {
            dismiss();
            choice.action().run();
        }
    }

    private void dismiss() {
        searches.cancel();
        window.layers().getChildren().remove(this);
        if (focusedBefore != null) {
            focusedBefore.requestFocus();
        }
    }

    private final class ChoiceCell extends ListCell<Choice> {
        private final Text icon = Icons.of(Codicons.DASH);
        private final Label title = Widgets.label("");
        private final Label detail = Widgets.label("", "muted", "small");
        private final HBox row = Widgets.styled(new HBox(icon, title, detail), "choice");

        ChoiceCell() {
            setPrefWidth(0);
            detail.setPrefWidth(0);
            detail.setMaxWidth(Double.MAX_VALUE);
            detail.setAlignment(Pos.CENTER_RIGHT);
            HBox.setHgrow(detail, Priority.ALWAYS);
            setOnMouseClicked(_ -> {
                if (!isEmpty()) {
                    choose();
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Choice choice, boolean empty) {
            super.updateItem(choice, empty);
            setGraphic(choice == null ? null : row);
            if (choice != null) {
                Icons.set(icon, Objects.requireNonNullElse(choice.icon(), Codicons.DASH));
                icon.setVisible(choice.icon() != null);
                title.setText(choice.title());
                detail.setText(choice.detail());
                setAccessibleText(choice.title());
            }
        }
    }
}
