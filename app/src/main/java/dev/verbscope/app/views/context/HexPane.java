package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.Caret;
import org.fxmisc.richtext.StyledTextArea;
import org.fxmisc.richtext.TextExt;
import org.fxmisc.richtext.model.ReadOnlyStyledDocument;
import org.fxmisc.richtext.model.ReadOnlyStyledDocumentBuilder;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.StyledSegment;
import org.kordamp.ikonli.codicons.Codicons;

/** The bytes in memory order, in their fields' colours. The caret picks fields, and typing hex digits overwrites. */
final class HexPane extends BorderPane {
    /** Styled text costs too much to hold more than this at once. */
    private static final int PAGE = 4096;

    private final ContextModel model;
    private final StyledTextArea<String, HexRow.Look> area =
            new StyledTextArea<>("", (_, _) -> {}, HexRow.Look.PLAIN, HexPane::dress);
    private final Label pageLabel = Widgets.label("", "small", "muted");
    private final Node pager;
    private List<HexRow> rows = List.of();
    private int bytesPerRow = 16;
    private int start;
    private boolean updating;
    private boolean stale;
    private boolean revealing;

    HexPane(ContextModel model) {
        this.model = model;
        area.getStyleClass().addAll("code-area", "hex");
        area.setId("hex");
        area.setEditable(false);
        area.setUndoManager(null);
        area.setAccessibleText("Bytes in hex");
        area.setAccessibleHelp("Type hex digits to change the byte at the caret.");
        area.showCaretProperty()
                .bind(area.focusedProperty()
                        .map(focused -> focused ? Caret.CaretVisibility.ON : Caret.CaretVisibility.OFF));
        area.selectionProperty().subscribe(this::pickAtCaret);
        area.caretPositionProperty().subscribe(this::pickAtCaret);
        area.addEventFilter(KeyEvent.KEY_TYPED, this::type);
        pager = Widgets.styled(
                Widgets.bar(
                        pageLabel,
                        Widgets.spacer(),
                        Widgets.iconButton(Codicons.CHEVRON_LEFT, "Earlier bytes", () -> turn(-PAGE)),
                        Widgets.iconButton(Codicons.CHEVRON_RIGHT, "Later bytes", () -> turn(PAGE))),
                "bottom");
        setCenter(new VirtualizedScrollPane<>(area));
        setMinSize(0, 0);
        model.sheetProperty().subscribe(this::invalidate);
        model.pick().subscribe(() -> {
            revealing = !area.isFocused();
            invalidate();
        });
        widthProperty().subscribe(_ -> invalidate());
        Appearance.whileShown(this, this::invalidate);
    }

    private static void dress(TextExt text, HexRow.Look look) {
        text.getStyleClass().add(look.style());
        if (look.background().getOpacity() > 0) {
            text.setBackgroundColor(look.background());
        }
    }

    private void invalidate() {
        stale = true;
        requestLayout();
    }

    /** RichTextFX holds on to every area until it is disposed of, and through it the whole source. */
    void dispose() {
        area.dispose();
    }

    /** The text is made here, once a frame and only while the pane is in sight. */
    @Override
    protected void layoutChildren() {
        Sheet sheet = model.sheet().orElse(null);
        if (stale && sheet != null) {
            stale = false;
            fill(sheet);
        }
        super.layoutChildren();
    }

    private void fill(Sheet sheet) {
        double letters = getWidth() / (Type.MONO.width("0") * Appearance.zoom().get());
        bytesPerRow = letters >= HexRow.columnOf(15) + 3 ? 16 : 8;
        int length = sheet.bytes().length();
        int picked = model.pick().get().bits().nextSetBit(0) >> 3;
        boolean reveal = revealing && picked >= 0 && picked < length;
        revealing = false;
        start = reveal ? picked - picked % PAGE : start < length ? start : 0;
        int end = Math.min(start + PAGE, length);
        List<HexRow> next = IntStream.iterate(start, at -> at < end, at -> at + bytesPerRow)
                .mapToObj(at -> HexRow.of(sheet, model.pick().get(), at, bytesPerRow))
                .toList();
        updating = true;
        write(next);
        updating = false;
        if (reveal) {
            area.showParagraphInViewport((picked - start) / bytesPerRow);
        }
        setBottom(length > PAGE ? pager : null);
        pageLabel.setText("Bytes " + Quantities.grouped(start) + " to " + Quantities.grouped(end - 1) + " of "
                + Quantities.grouped(length));
    }

    /** Rewrites only the rows that differ, since a step seldom changes more than a few. */
    private void write(List<HexRow> next) {
        int anchor = area.getAnchor();
        int caret = area.getCaretPosition();
        List<HexRow> old = rows;
        rows = next;
        if (next.isEmpty()) {
            area.clear();
        } else if (next.size() != old.size()) {
            area.replace(0, area.getLength(), document(next));
            area.showParagraphAtTop(0);
            anchor = HexRow.ADDRESS;
            caret = HexRow.ADDRESS;
        } else {
            for (int from = 0, to = 0; from < next.size(); from = ++to) {
                while (to < next.size() && !next.get(to).equals(old.get(to))) {
                    to++;
                }
                if (to > from) {
                    area.replace(from, 0, to - 1, area.getParagraphLength(to - 1), document(next.subList(from, to)));
                }
            }
        }
        area.selectRange(Math.min(anchor, area.getLength()), Math.min(caret, area.getLength()));
    }

    private static ReadOnlyStyledDocument<String, String, HexRow.Look> document(List<HexRow> lines) {
        var builder = new ReadOnlyStyledDocumentBuilder<String, String, HexRow.Look>(SegmentOps.styledTextOps(), "");
        for (HexRow line : lines) {
            builder.addParagraph(line.runs().stream()
                    .map(run -> new StyledSegment<>(run.text(), run.look()))
                    .toList());
        }
        return builder.build();
    }

    private void turn(int by) {
        start = Math.max(0, start + by < model.sheet().orElseThrow().bytes().length() ? start + by : start);
        invalidate();
    }

    private int offsetAt(int position) {
        var at = area.offsetToPosition(position, org.fxmisc.richtext.model.TwoDimensional.Bias.Forward);
        int offset = start + at.getMajor() * bytesPerRow + HexRow.indexAt(at.getMinor(), bytesPerRow);
        return Math.max(0, Math.min(offset, model.sheet().orElseThrow().bytes().length() - 1));
    }

    private int positionOf(int offset) {
        return area.getAbsolutePosition(
                (offset - start) / bytesPerRow, HexRow.columnOf((offset - start) % bytesPerRow));
    }

    /** Where a byte is on the screen. */
    Point2D locate(int offset) {
        Bounds digit = area.getCharacterBoundsOnScreen(positionOf(offset), positionOf(offset) + 1)
                .orElseThrow();
        return new Point2D(digit.getMinX() + 1, digit.getCenterY());
    }

    private void pickAtCaret() {
        if (!updating && !rows.isEmpty() && area.isFocused()) {
            IndexRange range = area.getSelection();
            model.pickBits(
                    8 * offsetAt(range.getStart()), 8 * offsetAt(Math.max(range.getStart(), range.getEnd() - 1)) + 8);
        }
    }

    private void type(KeyEvent key) {
        String typed = key.getCharacter();
        if (typed.length() != 1
                || !HexFormat.isHexDigit(typed.charAt(0))
                || key.isShortcutDown()
                || key.isAltDown()
                || rows.isEmpty()) {
            return;
        }
        key.consume();
        int last = Math.min(start + PAGE, model.sheet().orElseThrow().bytes().length()) - 1;
        int caret = area.getSelection().getStart();
        int offset = offsetAt(caret);
        // A caret just after a byte is before the next one.
        offset += caret >= positionOf(offset) + 2 ? 1 : 0;
        if (offset <= last) {
            boolean low = caret == positionOf(offset) + 1;
            int digit = HexFormat.fromHexDigit(typed.charAt(0));
            model.setBits(offset, low ? 0x0f : 0xf0, low ? digit : digit << 4);
            area.moveTo(low && offset < last ? positionOf(offset + 1) : positionOf(offset) + (low ? 2 : 1));
        }
    }
}
