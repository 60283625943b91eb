package dev.verbscope.app.wiring;

import dev.verbscope.app.workbench.shell.Photographer;
import java.nio.file.Path;
import javafx.scene.control.TableView;

/** Times the opening of each file that is named, in a window that has opened nothing before. */
public final class OpeningBench extends TimedWindow {
    public static void main(String[] files) {
        measure(OpeningBench::new, files, (bench, file) -> bench.opening(Path.of(file)));
    }

    private void opening(Path file) {
        long start = System.nanoTime();
        report("the first rows", new long[] {untilDrawn(() -> window.workbench().open(file), this::hasRows)});
        Photographer.call(() -> window.workbench().session().timeline()).awaitEnd();
        report("all of it read", new long[] {System.nanoTime() - start});
        run(() -> {});
        report("its findings shown", new long[] {System.nanoTime() - start});
    }

    private boolean hasRows() {
        return named("Events")
                .anyMatch(node ->
                        node instanceof TableView<?> table && !table.getItems().isEmpty());
    }
}
