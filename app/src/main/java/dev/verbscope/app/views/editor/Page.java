package dev.verbscope.app.views.editor;

import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.theme.Fonts;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import org.jspecify.annotations.Nullable;

/** Text with a gutter: line numbers, breakpoints to click, the current line, and the line of an error. */
final class Page extends StackPane {
    private static final int LINES_ABOVE = 2;
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
    private static final PseudoClass WRONG = PseudoClass.getPseudoClass("wrong");

    private final CodeArea area = new CodeArea();
    private final VirtualizedScrollPane<CodeArea> scroller = new VirtualizedScrollPane<>(area);
    private final HangingIndent hanging = new HangingIndent(area);
    private final Breakpoints breakpoints;
    private final LongConsumer toggle;
    private @Nullable StyleSpans<Collection<String>> colours;
    private BitSet folded = new BitSet();
    private long firstLine = 1;
    private final LongProperty current = new SimpleLongProperty();
    private final LongProperty wrong = new SimpleLongProperty();
    private boolean typing;
    private boolean edited;
    private boolean revealing;
    private boolean laidOut;

    /** {@code toggle} is given the line whose gutter was clicked, or that F9 was pressed on. */
    Page(Workbench workbench, LongConsumer toggle) {
        // RichTextFX holds on to every area until it is disposed of, and through it the whole source.
        workbench.onClose(area::dispose);
        this.toggle = toggle;
        breakpoints = Breakpoints.of(workbench);
        // Its own style sheet asks for whatever the system calls monospace, and would win over ours.
        area.setStyle("-fx-font-family: '" + Fonts.MONO + "';");
        area.setId("text");
        area.setWrapText(true);
        area.plainTextChanges().subscribe(_ -> {
            edited = true;
            colours = null;
        });
        area.setParagraphGraphicFactory(this::gutter);
        // A new factory makes the gutter of every line in sight again.
        breakpoints.all().subscribe(() -> area.setParagraphGraphicFactory(paragraph -> gutter(paragraph)));
        workbench
                .commands()
                .add(Command.of(
                                "breakpoint.toggle",
                                "Toggle a breakpoint on this line",
                                () -> toggle.accept(caretLine()))
                        .withKey("F9")
                        .in(MenuName.RUN, 40));
        getChildren().addAll(scroller, new FindBox(area));
        setMinSize(0, 0);
    }

    CodeArea area() {
        return area;
    }

    /** How long a line can be before it wraps. */
    ObservableValue<Number> columns() {
        return hanging.columns();
    }

    long caretLine() {
        return firstLine + area.getCurrentParagraph();
    }

    /** Shows a part of a longer text. */
    void setExcerpt(long first, String text) {
        firstLine = first;
        current.set(0);
        area.replaceText(text);
        area.getUndoManager().forgetHistory();
        area.setParagraphGraphicFactory(paragraph -> gutter(paragraph));
    }

    /** Styling makes every line in sight anew, so it is left out if nothing would change. */
    void colour(StyleSpans<Collection<String>> next) {
        if (!next.equals(colours)) {
            colours = next;
            area.setStyleSpans(0, next);
        }
    }

    boolean holds(long line) {
        return line >= firstLine && line < firstLine + area.getParagraphs().size();
    }

    /** Marks the current line and the line of an error; 0 is none. */
    void mark(long currentLine, long wrongLine) {
        revealing |= currentLine != current.get() && !typing;
        current.set(currentLine);
        wrong.set(wrongLine);
        if (revealing) {
            requestLayout();
        }
    }

    /** Scrolling makes and styles lines, so it is done once a frame, and not before the text has its size. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (revealing && holds(current.get())) {
            int paragraph = (int) (current.get() - firstLine);
            boolean inSight = laidOut
                    && IntStream.of(
                                    Math.max(0, paragraph - 1),
                                    Math.min(paragraph + 1, area.getParagraphs().size() - 1))
                            .allMatch(each -> area.allParToVisibleParIndex(each).isPresent());
            if (!inSight) {
                area.showParagraphAtTop(Math.max(0, paragraph - LINES_ABOVE));
                scroller.layout();
                // The lines above may wrap so often that they fill the page.
                area.showParagraphInViewport(paragraph);
            }
        }
        revealing = false;
        laidOut = true;
    }

    /** Hides these paragraphs, and shows all others. */
    void fold(BitSet paragraphs) {
        // An edit carries a style from line to line, so after one no line can be assumed to be as it was.
        if (edited || !paragraphs.equals(folded)) {
            edited = false;
            folded = paragraphs;
            for (int paragraph = 0; paragraph < area.getParagraphs().size(); paragraph++) {
                List<String> style = folded.get(paragraph) ? List.of("collapse") : List.of();
                if (!List.copyOf(area.getParagraph(paragraph).getParagraphStyle())
                        .equals(style)) {
                    area.setParagraphStyle(paragraph, style);
                }
            }
        }
    }

    /** While the user types, a rerun may move the current line, and must not scroll the caret away. */
    void setTyping(boolean value) {
        typing = value;
    }

    void goTo(long line) {
        area.moveTo((int) Math.clamp(line - firstLine, 0, area.getParagraphs().size() - 1L), 0);
        area.requestFollowCaret();
        area.requestFocus();
    }

    private Node gutter(int paragraph) {
        if (paragraph < 0 || paragraph >= area.getParagraphs().size() || folded.get(paragraph)) {
            return new Region();
        }
        long line = firstLine + paragraph;
        int digits = Math.max(
                2, Long.toString(firstLine + area.getParagraphs().size()).length());
        Region dot = Widgets.styled(new Region(), "dot");
        breakpoints.onLine(line).ifPresent(breakpoint -> dot.getStyleClass().add(breakpoint.enabled() ? "set" : "off"));
        String number = Long.toString(line);
        var marks = Widgets.styled(
                new HBox(
                        dot,
                        Widgets.styled(new Text(" ".repeat(Math.max(0, digits - number.length())) + number), "number"),
                        Widgets.styled(new Region(), "pointer")),
                "marks");
        marks.setId("gutter-" + line);
        marks.setCursor(Cursor.HAND);
        marks.addEventHandler(MouseEvent.MOUSE_PRESSED, press -> {
            if (press.isPrimaryButtonDown()) {
                toggle.accept(line);
                press.consume();
            }
        });
        var gutter = Widgets.styled(new HBox(marks, hanging.spacer(paragraph)), "gutter");
        markRow(gutter, CURRENT, current.isEqualTo(line));
        markRow(gutter, WRONG, wrong.isEqualTo(line));
        return gutter;
    }

    /** Marks the row that a gutter is put in. A style on the paragraph would have all its nodes made anew. */
    private static void markRow(Node gutter, PseudoClass mark, BooleanBinding marked) {
        Runnable apply = () -> {
            if (gutter.getParent() != null) {
                gutter.getParent().pseudoClassStateChanged(mark, marked.get());
            }
        };
        marked.subscribe((_, _) -> apply.run());
        gutter.parentProperty().subscribe((_, _) -> apply.run());
    }
}
