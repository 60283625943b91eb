package dev.verbscope.app.views.editor;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.fxmisc.richtext.CodeArea;

/** Finds words in the text that is shown. Ctrl+F opens it, Enter goes on, Shift+Enter goes back, and Escape closes it. */
final class FindBox extends TextField {
    private static final KeyCombination FIND = KeyCombination.valueOf("Shortcut+F");

    private final CodeArea area;

    FindBox(CodeArea area) {
        this.area = area;
        setId("find");
        setPromptText("Find");
        setAccessibleText("Find in the text");
        setMaxSize(200, USE_PREF_SIZE);
        setVisible(false);
        StackPane.setAlignment(this, Pos.TOP_RIGHT);
        StackPane.setMargin(this, new Insets(4, 14, 0, 0));
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (FIND.match(key)) {
                setVisible(true);
                requestFocus();
                selectAll();
                key.consume();
            }
        });
        textProperty().subscribe(() -> find(area.getSelection().getStart(), 1));
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                int direction = key.isShiftDown() ? -1 : 1;
                find(area.getSelection().getStart() + direction, direction);
            } else if (key.getCode() == KeyCode.ESCAPE) {
                setVisible(false);
                area.requestFocus();
            }
        });
    }

    /** In any letter case, and round the end of the text. */
    private void find(int from, int direction) {
        String text = area.getText();
        String wanted = getText();
        OptionalInt found = IntStream.range(0, text.length())
                .map(step -> Math.floorMod(from + direction * step, text.length()))
                .filter(at -> text.regionMatches(true, at, wanted, 0, wanted.length()))
                .findFirst();
        pseudoClassStateChanged(PseudoClass.getPseudoClass("danger"), found.isEmpty());
        found.ifPresent(at -> {
            area.selectRange(at, at + wanted.length());
            area.requestFollowCaret();
        });
    }
}
