package dev.verbscope.app.wiring;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.workbench.FxTest;
import dev.verbscope.app.workbench.shell.Contents;
import dev.verbscope.app.workbench.shell.MainWindow;
import dev.verbscope.app.workbench.shell.Photographer;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.TestData;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Pastes into the whole window, which keeps views ready for that. */
class PasteTest extends FxTest {
    private static final String ERROR_CQE = """
            mlx5_core 0000:c1:00.0: AMD-Vi: Event logged [IO_PAGE_FAULT domain=0x0001 address=0x1000 flags=0x0000]
            infiniband mlx5_1: dump_cqe:272:(pid 0): WC error: 10, Message: remote access error
            infiniband mlx5_1: dump_cqe:272:(pid 0): dump error cqe
            00000000: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
            00000010: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
            00000020: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
            00000030: 00 00 00 00 00 00 88 13 08 00 02 2a 00 07 00 d2
            """;

    private MainWindow window;

    @BeforeEach
    void start() {
        act(() -> {
            var contents = new Contents(Catalogue.views(), Catalogue.features());
            window = new MainWindow(stage, contents, settings, dialogs, tasks, List.of());
            stage.setWidth(1600);
            stage.setHeight(960);
            stage.show();
        });
    }

    @Test
    void viewsThatWereKeptReadyShowWhatNewOnesDoAndNothingOfTheirSamples() {
        List<String> pastes = Stream.concat(
                        Stream.of("dumps/dmesg.txt", "dumps/xxd.txt")
                                .map(file -> Input.of(TestData.path(file)).text(1 << 20)),
                        Stream.of(ERROR_CQE, "link rxe0/1 lqpn 17 rqpn 17 type RC state RTS\n"))
                .toList();
        List<List<String>> fresh = pastes.stream().map(this::seenIn).toList();

        for (int i = 0; i < pastes.size(); i++) {
            List<String> before = texts();
            new Photographer(window).standBy();
            assertThat(texts()).isEqualTo(before);
            List<String> seen = seenIn(pastes.get(i));
            assertThat(seen).filteredOn(not(fresh.get(i)::contains)).isEmpty();
            assertThat(fresh.get(i)).filteredOn(not(seen::contains)).isEmpty();
        }
    }

    @Test
    void aDumpUnderSeveralLinesOfErrorOpensAtItsBytes() {
        paste(ERROR_CQE);

        assertThat(texts()).contains("mlx5.err_cqe", "syndrome");
    }

    @Test
    void contextSaysWhyItIsEmptyEachTimeThatItIs() {
        paste(ERROR_CQE);
        long dump = fx(() -> window.workbench().session().cursor());

        for (int time = 0; time < 2; time++) {
            act(() -> window.workbench().session().showEvent(0));
            assertThat(texts()).contains("No bytes to decode here");
            act(() -> window.workbench().session().showEvent(dump));
        }
    }

    private void paste(String text) {
        act(() -> {
            Widgets.copy(text);
            window.workbench().commands().run("file.paste");
        });
    }

    private List<String> seenIn(String text) {
        paste(text);
        var seen = new ArrayList<>(texts());
        for (String view : List.of("events", "findings", "context")) {
            act(() -> window.workbench().reveal(view));
            seen.addAll(texts());
        }
        act(() -> window.workbench().commands().run("file.close"));
        return seen;
    }

    @Override
    protected void closeAll() {
        window.close();
    }
}
