package dev.verbscope.app.views.editor;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** YAML takes no tabs, and a new line mostly belongs under the last. */
final class Indenting {
    private static final Pattern INDENT = Pattern.compile("^ *(- +(?!\\{))?");

    private Indenting() {}

    static void install(CodeArea area) {
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> indent(area, key));
    }

    private static void indent(CodeArea area, KeyEvent key) {
        if (key.isConsumed() || !area.isEditable() || key.isShortcutDown() || key.isAltDown() || key.isShiftDown()) {
            return;
        }
        if (key.getCode() == KeyCode.TAB) {
            area.replaceSelection("  ");
            key.consume();
        } else if (key.getCode() == KeyCode.ENTER) {
            String line =
                    area.getParagraph(area.getCurrentParagraph()).getText().substring(0, area.getCaretColumn());
            Matcher lead = INDENT.matcher(line);
            area.replaceSelection("\n" + " ".repeat((lead.find() ? lead.end() : 0) + (line.endsWith(":") ? 2 : 0)));
            area.requestFollowCaret();
            key.consume();
        }
    }
}
