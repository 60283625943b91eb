package dev.verbscope.app.views.editor;

import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.List;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/** Offers completions at the caret, while typing and on Ctrl+Space. The editor keeps the keyboard. */
final class CompletionList extends ListView<Completions.Offer> {
    private static final int ROWS = 6;
    private static final KeyCombination ASK = KeyCombination.valueOf("Ctrl+Space");

    /** Offers are worked out on every keystroke from all the text before the caret, so a huge text gets none. */
    static final int LONGEST_TEXT = 200_000;

    private final CodeArea area;
    private final Supplier<List<String>> sides;

    CompletionList(CodeArea area, Supplier<List<String>> sides) {
        this.area = area;
        this.sides = sides;
        getStyleClass().add("completions");
        setAccessibleText("Completions");
        setManaged(false);
        setVisible(false);
        setFocusTraversable(false);
        setCellFactory(_ -> new Row());
        addEventFilter(MouseEvent.MOUSE_CLICKED, _ -> accept());
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        area.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (key.isControlDown() && !key.isAltDown()) {
                key.consume();
            } else if (!key.getCharacter().isEmpty() && key.getCharacter().charAt(0) >= ' ') {
                Platform.runLater(() -> offer(false));
            }
        });
        area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> setVisible(false));
        area.addEventFilter(ScrollEvent.SCROLL, _ -> setVisible(false));
    }

    private String before() {
        return area.getText(0, area.getCaretPosition());
    }

    private void offer(boolean asked) {
        boolean possible = area.isEditable() && area.getCaretPosition() < LONGEST_TEXT;
        String word = possible ? Completions.begun(before()) : "";
        List<Completions.Offer> offers =
                possible && (asked || !word.isEmpty()) ? Completions.at(before(), sides.get()) : List.of();
        // A value that is whole needs no help, and Enter must then begin a new line.
        boolean whole =
                !asked && offers.stream().anyMatch(offer -> offer.insert().equals(word));
        getItems().setAll(offers);
        getSelectionModel().selectFirst();
        setVisible(!offers.isEmpty() && !whole);
        if (isVisible()) {
            place();
        }
    }

    private void place() {
        Region parent = (Region) getParent();
        area.layout();
        double zoom = Appearance.zoom().get();
        Bounds caret = area.getCaretBounds().map(parent::screenToLocal).orElse(new BoundingBox(0, 0, 0, 0));
        double below = parent.getHeight() - caret.getMaxY();
        double height = Math.min(Math.min(ROWS, getItems().size()) * 24 * zoom + 4, Math.max(below, caret.getMinY()));
        double width = Math.min(460 * zoom, parent.getWidth() - 8);
        resizeRelocate(
                Math.max(0, Math.min(caret.getMinX(), parent.getWidth() - width - 4)),
                height <= below ? caret.getMaxY() : caret.getMinY() - height,
                width,
                height);
    }

    private void pressed(KeyEvent key) {
        if (ASK.match(key)) {
            offer(true);
        } else if (!isVisible()) {
            return;
        } else if (key.getCode() == KeyCode.UP || key.getCode() == KeyCode.DOWN) {
            int next = Math.floorMod(
                    getSelectionModel().getSelectedIndex() + (key.getCode() == KeyCode.UP ? -1 : 1),
                    getItems().size());
            getSelectionModel().select(next);
            scrollTo(Math.max(0, next - 2));
        } else if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.TAB) {
            accept();
        } else if (key.getCode() == KeyCode.ESCAPE) {
            setVisible(false);
        } else {
            if (key.getCode() == KeyCode.BACK_SPACE) {
                Platform.runLater(() -> offer(false));
            } else if (key.getCode().isNavigationKey() || key.isShortcutDown()) {
                setVisible(false);
            }
            return;
        }
        key.consume();
    }

    private void accept() {
        Completions.Offer chosen = getSelectionModel().getSelectedItem();
        setVisible(false);
        area.requestFocus();
        if (chosen != null) {
            int caret = area.getCaretPosition();
            area.replaceText(caret - Completions.begun(before()).length(), caret, chosen.insert());
            if (chosen.insert().endsWith(" ")) {
                offer(true);
            }
        }
    }

    private static final class Row extends ListCell<Completions.Offer> {
        Row() {
            setPrefWidth(0);
            setGraphicTextGap(12);
            getStyleClass().add("muted");
        }

        @Override
        protected void updateItem(Completions.@Nullable Offer offer, boolean empty) {
            super.updateItem(offer, empty);
            setGraphic(empty || offer == null ? null : Widgets.label(offer.name(), "mono", "strong"));
            setText(empty || offer == null ? null : offer.description());
        }
    }
}
