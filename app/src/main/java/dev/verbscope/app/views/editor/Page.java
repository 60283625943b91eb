package dev.verbscope.app.views.editor;

import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.theme.Fonts;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;

/** Text with a gutter: line numbers, breakpoints to click, the current line, and the line of an error. */
final class Page extends StackPane {
    private static final int LINES_ABOVE = 2;

    private final CodeArea area = new CodeArea();
    private final VirtualizedScrollPane<CodeArea> scroller = new VirtualizedScrollPane<>(area);
    private final Breakpoints breakpoints;
    private final LongConsumer toggle;
    private BitSet folded = new BitSet();
    private long firstLine = 1;
    private final LongProperty current = new SimpleLongProperty();
    private long wrong;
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
        area.plainTextChanges().subscribe(_ -> edited = true);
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

    boolean holds(long line) {
        return line >= firstLine && line < firstLine + area.getParagraphs().size();
    }

    /** Marks the current line and the line of an error; 0 is none. */
    void mark(long currentLine, long wrongLine) {
        revealing |= currentLine != current.get() && !typing;
        // An edit carries a style from line to line, so after one no line can be assumed to be plain.
        long[] suspects = edited
                ? LongStream.range(firstLine, firstLine + area.getParagraphs().size())
                        .toArray()
                : new long[] {current.get(), wrong, currentLine, wrongLine};
        edited = false;
        current.set(currentLine);
        wrong = wrongLine;
        Arrays.stream(suspects).filter(this::holds).forEach(this::restyle);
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

    /** Hides these paragraphs, and shows all others, from the next {@link #mark} on. */
    void fold(BitSet paragraphs) {
        edited |= !paragraphs.equals(folded);
        folded = paragraphs;
    }

    private void restyle(long line) {
        int paragraph = (int) (line - firstLine);
        List<String> style = folded.get(paragraph)
                ? List.of("collapse")
                : line == wrong ? List.of("wrong-line") : line == current.get() ? List.of("current-line") : List.of();
        List<String> old = List.copyOf(area.getParagraph(paragraph).getParagraphStyle());
        if (!old.equals(style)) {
            area.setParagraphStyle(paragraph, style);
            // The gutter follows the current line by itself: making it anew is slow.
            if (!Stream.concat(old.stream(), style.stream()).allMatch("current-line"::equals)) {
                area.recreateParagraphGraphic(paragraph);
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
        if (paragraph < 0 || folded.get(paragraph)) {
            return new Region();
        }
        long line = firstLine + paragraph;
        int digits = Math.max(
                2, Long.toString(firstLine + area.getParagraphs().size()).length());
        Region dot = Widgets.styled(new Region(), "dot");
        breakpoints.onLine(line).ifPresent(breakpoint -> dot.getStyleClass().add(breakpoint.enabled() ? "set" : "off"));
        Region arrow = Widgets.styled(new Region(), "pointer");
        if (line == wrong) {
            arrow.getStyleClass().add("wrong");
        } else {
            arrow.visibleProperty().bind(current.isEqualTo(line));
        }
        String number = Long.toString(line);
        var gutter = Widgets.styled(
                new HBox(Widgets.styled(
                        new HBox(
                                dot,
                                Widgets.label(" ".repeat(Math.max(0, digits - number.length())) + number, "number"),
                                arrow),
                        "marks")),
                "gutter");
        gutter.setId("gutter-" + line);
        gutter.setCursor(Cursor.HAND);
        gutter.addEventHandler(MouseEvent.MOUSE_PRESSED, press -> {
            if (press.isPrimaryButtonDown()) {
                toggle.accept(line);
                press.consume();
            }
        });
        return gutter;
    }
}
