package dev.verbscope.app.views.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Editor;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Rss;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextToolsTest extends ViewTest {
    private final Bytes bytes = Contexts.vector(Contexts.GEN3);

    private void open(Structure structure) {
        show(Contexts.dumped(structure), ContextView::new, new ContextTools());
    }

    private void enter(String name, String text) {
        act(() -> lookup((Node node) -> node instanceof TextField && name.equals(node.getAccessibleText()))
                .queryTextInputControl()
                .setText(text));
    }

    @Test
    void aStructureIsCopiedInEachFormat() {
        open(Contexts.context(bytes));

        clickOn((Node node) -> "Context actions".equals(node.getAccessibleText()))
                .clickOn("Copy as a C array");
        settle();
        assertThat(clipboard()).contains("[256] = {\n\t0x08, 0x02, 0x00,");
        run("context.copy.hex");
        assertThat(clipboard().replaceAll("\\s", "")).isEqualTo(bytes.hex());
        run("context.copy.json");
        assertThat(clipboard()).contains("\"dest_ip\":\"192.0.2.252\"");
        run("context.copy.table");
        assertThat(clipboard()).containsPattern("destqp +0x1c7");
    }

    @Test
    void aReservedBitThatIsSetIsPointedOut() {
        open(Contexts.context(bytes.with(255, new byte[] {1})));

        assertThat(texts())
                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains("reserved") && text.contains("255"));
    }

    @Test
    void aDumpInAnotherSourceIsComparedByField() {
        open(Contexts.context(bytes));
        openBeside(Contexts.dumped(Contexts.context(bytes.with(64, new byte[] {0x11}))));
        settle();

        run("context.diff");

        assertThat(texts()).contains("0x1c7 (455)", "0x111 (273)").anyMatch(text -> text.startsWith("1 field differs"));
    }

    @Test
    void twoEndsThatDisagreeOnTheirPsnsAreToldSo() {
        open(Contexts.context(bytes));
        openBeside(Contexts.dumped(Contexts.context(bytes.with(64, new byte[] {0x11}))));
        settle();

        run("context.ends");

        assertThat(texts()).anyMatch(text -> text.contains("PSN") && text.contains("expects"));
    }

    @Test
    void theRssCalculatorGivesThePublishedHashAsTheKeyIsEdited() {
        Layout layout = Catalog.builtIn(Rss.LAYOUT);
        Map<String, String> request = Map.of("rx_hash_function", "1", "rx_hash_fields_mask", "0x33");
        open(new Structure("Request", Rss.LAYOUT, Editor.encode(layout, request)));
        run("context.rss");

        // The key, flow and hash of Microsoft's "Verifying the RSS Hash Calculation".
        enter("Source", "66.9.149.187:2794");
        enter("Destination", "161.142.100.80:1766");
        enter("Receive queues", "16");
        clickOn("rx_hash_key");
        enter(
                "Value of rx_hash_key",
                "6d5a56da255b0ec24167253d43a38fb0d0ca2bcbae7b30b477cb2da38030f20c6a42b73bbeac01fa");
        type(KeyCode.ENTER, KeyCode.ENTER);

        assertThat(texts()).contains("Hash 0x51ccc178, queue 8");
    }

    @Test
    void aDumpInAFileIsComparedAcrossGenerations() {
        open(new Structure("QP context", "irdma.qpc.roce.gen2", Contexts.vector("irdma.qpc.roce.gen2")));
        run("context.diff");

        dialogs.answer(TestData.path("dumps/dmesg.txt"));
        clickOn("Compare with a file…");

        assertThat(texts()).anyMatch(text -> text.endsWith("the other is read as " + Contexts.GEN3));
    }

    @Test
    void aQueuesMemoryOpensAsARingOfTheChosenLayout() throws IOException {
        open(new Structure(
                "Dump",
                null,
                Bytes.of(Files.readAllBytes(TestData.path("rxe/tools/ring-a-cq.bin"))),
                false,
                List.of(),
                ""));

        dialogs.fillIn(form -> ((TextField) form.lookup(".filter-field")).setText("rxe.cqe"));
        run("context.ring");

        ObjectState queue =
                fx(() -> opened.getFirst().session().moment().object().orElseThrow());
        assertThat(queue.rings())
                .singleElement()
                .matches(ring -> "rxe.cqe".equals(ring.layout()) && ring.slots() == 8 && ring.slotBytes() == 128);
    }

    @Test
    void bytesAreReadAsAStructOfABtfFile(@TempDir Path folder) throws IOException {
        // The header, "unsigned int u32", then "struct pair { u32 left, right; }", as the BTF specification lays them
        // out.
        byte[] names = "\0u32\0pair\0left\0right\0".getBytes(StandardCharsets.US_ASCII);
        int[] words = {
            0x0001_eb9f, 24, 0, 52, 52, names.length, 1, 1 << 24, 4, 32, 5, 4 << 24 | 2, 8, 10, 1, 0, 15, 1, 32
        };
        ByteBuffer btf = ByteBuffer.allocate(4 * words.length + names.length).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.of(words).forEach(btf::putInt);
        open(new Structure("Dump", null, Bytes.ofHex("0100000078563412"), false, List.of(), ""));

        dialogs.answer(Files.write(folder.resolve("module"), btf.put(names).array()));
        dialogs.fillIn(_ -> {});
        run("context.btf");

        assertThat(texts()).contains("btf.pair", "right", "0x12345678");
    }

    @Test
    void aLaterDumpOfTheSameLogIsOfferedForComparison() {
        Timeline log = Sources.open(Input.of(TestData.path("dumps/dmesg-two-with-noise.txt")));
        log.awaitEnd();
        show(log, ContextView::new, new ContextTools());

        run("context.diff");

        assertThat(texts())
                .anyMatch(text -> text.matches("line \\d+ · QP context"))
                .anyMatch(text -> text.contains("fields differ") || text.contains("bits differ"));
    }

    @Test
    void aFieldIsFoundAndEditedByKeyboardAndTheMailSaysWhatIsGuessedAndEdited() {
        open(new Structure("QP context", Contexts.GEN3, bytes, true, List.of(), ""));
        clickOn(".filter-field").write("destqp", 0).type(KeyCode.DOWN);
        settle();
        type(KeyCode.ENTER).write("5", 0).type(KeyCode.ENTER);
        settle();
        run("context.copy.table");
        assertThat(clipboard()).containsPattern("destqp +0x5").contains("The layout is a guess", "have been edited");
        run("context.copy.json");
        assertThat(clipboard()).contains("\"guess\":true");
    }
}
