package dev.verbscope.app.views.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Scraps;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Values;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextViewTest extends ViewTest {
    /** destqp is bits 23:0 of the little-endian word at this byte. */
    private static final int DESTQP = 64;

    private final Bytes bytes = Contexts.vector(Contexts.GEN3);

    private ContextView open(Structure... versions) {
        return show(Contexts.dumped(versions), ContextView::new, new ContextTools());
    }

    private ContextModel model() {
        settle();
        return fx(() -> ContextModel.of(workbench));
    }

    private Bytes shownBytes() {
        ContextModel model = model();
        return fx(() -> model.sheet().orElseThrow().bytes());
    }

    private Pick pick() {
        ContextModel model = model();
        return fx(() -> model.pick().get());
    }

    private void filter(String text) {
        act(() -> lookup(".filter-field").queryTextInputControl().setText(text));
    }

    @Test
    void aFieldLightsItsBitsAndABitOrAByteFindsItsField() {
        ContextView view = open(Contexts.context(bytes));

        clickOn(fx(() -> view.hex().locate(DESTQP + 1)));
        assertThat(pick().names()).containsExactly("destqp");
        assertThat(texts()).contains("0x1c7", "bits 23:0 of the le64 at byte 64");

        clickOn(fx(() -> view.bitMap().locate(8 * 69)));
        assertThat(pick().names()).containsExactly("qkey");

        filter("destport");
        clickOn("destportnum");
        assertThat(pick().bits().stream())
                .containsExactlyElementsOf(
                        IntStream.range(8 * 30, 8 * 32).boxed().toList());
    }

    @Test
    void editingAFieldChangesItsBytesAndTypingOverAByteChangesItsField() {
        ContextView view = open(Contexts.context(bytes));
        filter("destq");

        clickOn("destqp").type(KeyCode.ENTER).write("0xabcdef", 0).type(KeyCode.ENTER);
        assertThat(shownBytes().slice(DESTQP, 4).hex()).isEqualTo("efcdab00");

        clickOn(fx(() -> view.hex().locate(DESTQP))).write("0102", 0);
        assertThat(texts()).contains("0xab0201 •", "Edited copy; the source is unchanged.");

        push(KeyCode.CONTROL, KeyCode.Z);
        assertThat(shownBytes().slice(DESTQP, 3).hex()).isEqualTo("010dab");
        clickOn("Revert");
        assertThat(shownBytes()).isEqualTo(bytes);
    }

    @Test
    void theKeysSelectBytesInTheHexAndCopyThem() {
        ContextView view = open(Contexts.context(bytes));

        clickOn(fx(() -> view.hex().locate(DESTQP + 3)));
        press(KeyCode.SHIFT).type(KeyCode.RIGHT, 2).release(KeyCode.SHIFT);
        assertThat(pick().names()).contains("qkey");

        push(KeyCode.CONTROL, KeyCode.C);
        assertThat(clipboard().replace(" ", ""))
                .isEqualTo(bytes.slice(DESTQP + 3, 2).hex());

        type(KeyCode.HOME);
        assertThat(pick().names()).containsExactly("destqp");
    }

    @Test
    void aValueThatDoesNotFitIsRefusedWithTheReason() {
        open(Contexts.context(bytes));
        filter("destq");

        clickOn("destqp").type(KeyCode.ENTER).write("0x1000000", 0).type(KeyCode.ENTER);

        assertThat(texts()).anyMatch(text -> text.contains("does not fit in 24 bits"));
        assertThat(shownBytes()).isEqualTo(bytes);
    }

    @Test
    void theBitMapIsWalkedAndEditedFromTheKeyboard() {
        ContextView view = open(Contexts.context(bytes));

        clickOn(fx(() -> view.bitMap().locate(0))).type(KeyCode.LEFT, KeyCode.DOWN, KeyCode.SPACE);

        assertThat(shownBytes().get(8)).isEqualTo(bytes.get(8) ^ 2);
        assertThat(fx(() -> view.picture().orElseThrow().svg())).contains("pd_id");
    }

    @Test
    void aPictureFoldsTheWordsThatHoldNothingButNoStrayBit() {
        Bytes stray = Bytes.ofHex("00".repeat(64)).with(17, new byte[] {1});
        ContextView view = show(Contexts.dumped(new Structure("event", "mlx5.err_cqe", stray)), ContextView::new);
        assertThat(fx(() -> view.picture().orElseThrow().svg()))
                .contains("Bytes 0 to 15 have no field", "Bytes 20 to 31 have no field", "Bytes 36 to 51 have no field")
                .contains("syndrome");
    }

    @Test
    void theBitMapOpensWhereTheZerosEnd() {
        Bytes failed = Bytes.ofHex("00".repeat(55) + "13" + "00".repeat(7) + "d2");
        show(Contexts.dumped(new Structure("event", "mlx5.err_cqe", failed)), ContextView::new);
        DrawingPane map = lookup("#bit-map").query();
        assertThat(fx(() -> map.picture().svg())).contains(">52<", ">60<");
    }

    @Test
    void aStepMarksTheFieldsThatItChanged() {
        open(Contexts.context(bytes), Contexts.context(bytes.with(DESTQP, new byte[] {0x11})));
        select(Contexts.QP);

        moveTo(1);
        clickOn((Node node) -> "Context actions".equals(node.getAccessibleText()))
                .clickOn("Changed fields");

        assertThat(texts()).contains("destqp", "0x111 •").doesNotContain("psnnxt", "ttl");
    }

    @Test
    void aDumpThatWasCutShortMarksWhatIsMissing() {
        open(Contexts.context(bytes.slice(0, 72)));

        filter("psnnxt");

        assertThat(texts()).contains("184 of 256 bytes are missing.", "missing");
    }

    @Test
    void aGuessSaysSoAndOneClickChangesIt() {
        open(new Structure("iWARP context", "irdma.qpc.iwarp", bytes, true, List.of(Contexts.GEN3), ""));
        assertThat(texts()).contains("The layout is a guess. Or is it", "irdma.qpc.iwarp?");

        clickOn(Contexts.GEN3);
        filter("dest_ip");

        assertThat(texts())
                .contains("192.0.2.252")
                .doesNotContain("The layout is a guess. Or is it")
                .noneMatch(text -> text.startsWith("iWARP context"));
    }

    @Test
    void aRingsSlotIsDecodedAndAFindingsFieldIsPicked() {
        Bytes slots = Bytes.of(new byte[4 * 64])
                .with(2 * 64, Contexts.vector("rxe.cqe").toArray());
        var ring =
                new Ring("CQ", "rxe.cqe", 4, 64, slots, Values.NONE, List.of(new Ring.Span(2, 1, SlotStatus.POSTED)));
        ObjectState qp =
                ObjectState.of(Contexts.QP).withRings(List.of(ring)).withStructures(List.of(Contexts.context(bytes)));
        show(Scraps.of("ring", "ring", qp), ContextView::new);

        select(new Selection.OfSlot(Contexts.QP, "CQ", 2));
        assertThat(texts()).contains("CQ slot 2 · QP 0x5", "RDMA_READ", "0x79564176");

        select(new Selection.OfStructure(Contexts.QP, "QP context", "macaddress"));
        assertThat(texts()).contains("02:f7:68:11:0d:2a");
    }

    @Test
    void aLogLineWithoutBytesShowsTheDumpBeforeIt() {
        var journal = new Journal(new Source("log", Origin.TEXT, ""));
        journal.append(Event.of(EventKind.DUMP, "dumped").structure(Contexts.context(bytes)));
        journal.append(Event.of(EventKind.LOG_LINE, "later"));
        journal.setStatus(Status.DONE);
        show(journal, ContextView::new);

        moveTo(1);

        assertThat(texts()).contains("From step 1.", Contexts.GEN3);
    }

    @Test
    void everyLayoutIsDrawnWholeWhateverItsBytesAndHoweverFew() {
        var random = new Random(1);
        for (Layout layout : Catalog.standard().all()) {
            var noise = new byte[random.nextInt(layout.size() + 8)];
            random.nextBytes(noise);
            var structure = new Structure("Dump", layout.id(), Bytes.of(noise));
            Sheet sheet = Sheet.of(
                    Catalog.standard(),
                    new Subject(new Subject.Key(null, "Dump"), structure, Bytes.of(new byte[layout.size()]), null),
                    null,
                    null);

            String hex = fx(() -> new Picture(new Hex(sheet, Pick.NONE, 0, 16), 500, 9000, Palette.PAPER).svg());
            assertThat(Pattern.compile(">(\\p{XDigit}{2}( \\p{XDigit}{2})*)</text>")
                            .matcher(hex)
                            .results()
                            .map(run -> run.group(1).replace(" ", ""))
                            .collect(Collectors.joining()))
                    .as(layout.id())
                    .isEqualTo(HexFormat.of().formatHex(noise));
            assertThat(fx(() -> new Picture(new BitMap(sheet, Pick.NONE, 0), 300, 400, Palette.PAPER).svg()))
                    .doesNotContain("NaN");
            FieldMap map = sheet.map();
            assertThat(IntStream.range(0, 8 * map.wordBytes())
                            .map(column -> map.bitAt(0, column))
                            .distinct())
                    .hasSize(8 * map.wordBytes());
        }
    }

    @ParameterizedTest
    @CsvSource({"irdma.aeqe, aecode, 560, 600", "mlx5.err_cqe, syndrome, 683, 360"})
    void inASmallPaneNoNameOrMeaningIsCutShort(String layout, String field, int width, int height) {
        ContextView view =
                show(Contexts.dumped(new Structure("event", layout, Contexts.vector(layout))), ContextView::new);
        select(Contexts.QP);
        act(() -> ((Region) view.node()).setMaxSize(width, height));
        assertThat(texts()).contains(field);
        assertThat(lookup(".table-cell").<Labeled>queryAll())
                .filteredOn(cell -> cell.getText() != null && cell.isTextTruncated())
                .map(Labeled::getText)
                .isEmpty();
    }
}
