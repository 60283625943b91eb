package dev.verbscope.app.views.editor;

import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.theme.Appearance;
import java.util.Collection;
import java.util.List;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpan;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.model.TwoDimensional.Bias;

/**
 * Has the later rows of a wrapped line start beneath its first. JavaFX cannot indent rows apart, so such a line's
 * leading spaces are styled to take no room, and its gutter is made wider by as much.
 */
final class HangingIndent {
    private static final List<String> HUNG = List.of("hung");

    /** The room that the gutter and the scroll bar take, about. */
    private static final int MARGIN_COLUMNS = 8;

    private final CodeArea area;
    private final IntegerProperty columns = new SimpleIntegerProperty(Integer.MAX_VALUE);
    private double columnWidth;

    HangingIndent(CodeArea area) {
        this.area = area;
        area.widthProperty().subscribe(this::measure);
        area.richChanges().subscribe(_ -> placeCaret());
        Appearance.whileShown(area, this::measure);
        area.caretPositionProperty().subscribe(this::placeCaret);
    }

    /** How long a line can be before it wraps. */
    ObservableValue<Number> columns() {
        return columns;
    }

    /** The colours of a text, with the indent marked in each line that is longer than so many columns. */
    static StyleSpans<Collection<String>> marked(StyleSpans<Collection<String>> colours, String text, int columns) {
        var indents = new StyleSpansBuilder<Collection<String>>();
        for (String line : text.split("\n", -1)) {
            int indent = 0;
            while (indent < line.length() && line.charAt(indent) == ' ') {
                indent++;
            }
            int hung = line.length() > columns && indent < columns / 2 ? indent : 0;
            indents.add(HUNG, hung).add(List.of(), line.length() + 1 - hung);
        }
        return colours.overlay(
                indents.create().subView(0, text.length()), (colour, indent) -> indent.isEmpty() ? colour : indent);
    }

    /** What a paragraph's gutter must add. */
    Node spacer(int paragraph) {
        var spacer = new Region();
        spacer.setMinWidth(hung(paragraph) * columnWidth);
        return spacer;
    }

    private int hung(int paragraph) {
        StyleSpan<Collection<String>> first =
                area.getParagraph(paragraph).getStyleSpans().getStyleSpan(0);
        return first.getStyle().containsAll(HUNG) ? first.getLength() : 0;
    }

    /** Within the hidden spaces, the caret is drawn where they would be. */
    private void placeCaret() {
        var place = area.offsetToPosition(Math.min(area.getCaretPosition(), area.getLength()), Bias.Forward);
        area.getCaretSelectionBind()
                .getUnderlyingCaret()
                .setTranslateX(Math.min(0, place.getMinor() - hung(place.getMajor())) * columnWidth);
    }

    private void measure() {
        columnWidth = Type.MONO.width(" ") * Appearance.zoom().get();
        if (area.getWidth() > 0) {
            columns.set((int) (area.getWidth() / columnWidth) - MARGIN_COLUMNS);
        }
    }
}
