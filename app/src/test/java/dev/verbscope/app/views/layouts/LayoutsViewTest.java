package dev.verbscope.app.views.layouts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.app.open.Scraps;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

class LayoutsViewTest extends ViewTest {
    @TempDir
    Path folder;

    private Catalog browse() {
        var catalog = new Catalog(folder);
        show(
                Scraps.of("nothing", "nothing", ObjectState.of(ObjectId.host("a"))),
                workbench -> new LayoutsView(workbench, catalog));
        return catalog;
    }

    @Test
    void aSearchFindsLayoutsByTheirFields() {
        browse();

        clickOn(".filter-field").write("gen3 minrnr", 0);

        assertThat(texts())
                .contains("irdma.qpc.roce.gen3", "minrnr_timer", "128 [4:0]")
                .doesNotContain("rxe.cqe", "destqp");
    }

    @Test
    void aNewLayoutAppearsAndAMistakeSavedInItIsShownWithItsLine() throws Exception {
        browse();
        dialogs.answer("acme.qpc");
        clickOn((Node node) -> "Layout actions".equals(node.getAccessibleText()))
                .clickOn("New layout…");
        assertThat(texts()).contains("acme.qpc", "mine", "valid", "0 [63]");

        Path file = folder.resolve("acme.qpc.yaml");
        Files.writeString(file, Files.readString(file).replace("31:0", "131:0"));

        WaitForAsyncUtils.waitFor(
                30, TimeUnit.SECONDS, () -> texts().stream().anyMatch(text -> text.startsWith(file + ":8: ")));
        assertThat(texts()).anyMatch(text -> text.startsWith("- {name: length"));
    }

    @Test
    void aFileOfTheUsersIsNeverReplaced() throws IOException {
        Path file = Files.writeString(folder.resolve("rxe.cqe.yaml"), "# mine\n");
        Catalog catalog = browse();

        assertThatThrownBy(() -> OwnLayouts.create(catalog, "rxe.cqe")).hasMessageContaining("already there");
        assertThat(file).hasContent("# mine");
    }
}
