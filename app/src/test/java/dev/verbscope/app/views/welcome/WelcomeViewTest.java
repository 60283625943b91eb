package dev.verbscope.app.views.welcome;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.Drafts;
import dev.verbscope.app.debugger.ScenarioMenu;
import dev.verbscope.app.workbench.Example;
import dev.verbscope.app.workbench.RecentFiles;
import dev.verbscope.app.workbench.Timelines;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WelcomeViewTest extends ViewTest {
    private static final List<Example> EXAMPLES = IntStream.rangeClosed(1, 7)
            .mapToObj(number ->
                    new Example("Example " + number, "A summary.", each -> each.open("loss", Timelines::loss, _ -> {})))
            .toList();

    @Test
    void oneClickOpensAnExampleAndAnotherShowsTheRest() {
        show(Timelines.loss(), each -> new WelcomeView(each, EXAMPLES, List.of(), () -> List.of("rxe0")));
        assertThat(texts()).contains("Example 6", "rxe0").doesNotContain("Example 7", "Recent");
        clickOn("Example 2").clickOn("Show all 7");
        assertThat(texts()).contains("Example 7");
        assertThat(opened).hasSize(1);
    }

    @Test
    void itSaysWhyThereAreNoDevicesAndOpensRecentFiles() {
        RecentFiles.add(settings, TestData.path("rxe/tools/rdma-res-qp.txt"));
        show(
                Timelines.loss(),
                each -> new WelcomeView(each, EXAMPLES, List.of(), () -> {
                    throw new InputException("The kernel has no RDMA devices.");
                }));
        assertThat(texts()).contains("The kernel has no RDMA devices.");
        clickOn("rdma-res-qp.txt");
        settle();
        assertThat(opened).hasSize(1);
    }

    @Test
    void editsThatACrashLeftAreOffered(@TempDir Path drafts) throws IOException {
        Files.writeString(drafts.resolve("one.yaml"), "# Unsaved edits to new.yaml\nops: []\n");
        show(
                Timelines.loss(),
                desk -> new WelcomeView(desk, List.of(), List.of(), List::of),
                desk -> desk.shared(Drafts.class, _ -> new Drafts(drafts)),
                new ScenarioMenu());
        assertThat(texts()).contains("Recover unsaved edits…");
    }
}
