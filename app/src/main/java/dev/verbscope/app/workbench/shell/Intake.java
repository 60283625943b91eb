package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Opening;
import dev.verbscope.app.open.Sources;
import java.util.stream.IntStream;
import javafx.scene.Scene;
import javafx.scene.input.Clipboard;
import javafx.scene.input.TransferMode;

/** Opens what is pasted into the window or dropped on it. */
final class Intake {
    private Intake() {}

    static void acceptDrops(Scene scene, MainWindow window) {
        scene.setOnDragOver(drag -> {
            if (drag.getGestureSource() == null
                    && (drag.getDragboard().hasFiles() || drag.getDragboard().hasString())) {
                drag.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(drop -> drop.setDropCompleted(open(drop.getDragboard(), "Dropped text", window)));
    }

    static void paste(MainWindow window) {
        if (!open(Clipboard.getSystemClipboard(), "Pasted text", window)) {
            window.notices().warn("The clipboard holds no text or file. Copy a dump, log lines or a scenario first.");
        }
    }

    static boolean open(Clipboard carried, String name, MainWindow window) {
        if (carried.hasFiles() && !carried.getFiles().isEmpty()) {
            carried.getFiles().forEach(file -> window.open(Opening.of(file.toPath()), _ -> {}));
            return true;
        }
        String text = carried.getString();
        if (text == null || text.isBlank()) {
            return false;
        }
        open(text, name, window);
        return true;
    }

    static void open(String text, String name, MainWindow window) {
        String title = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? name : name + " " + number)
                .filter(each -> window.desks().stream()
                        .noneMatch(desk -> desk.session().title().equals(each)))
                .findFirst()
                .orElseThrow();
        window.openText(new Opening(title, null, () -> Sources.open(Input.ofText(title, text))));
    }
}
