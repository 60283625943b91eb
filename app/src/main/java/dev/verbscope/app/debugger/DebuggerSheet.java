package dev.verbscope.app.debugger;

import java.util.Objects;
import javafx.scene.Parent;

/** The styles of the debugger's views, which only those views are matched against. */
public final class DebuggerSheet {
    private DebuggerSheet() {}

    public static <T extends Parent> T dressed(T root) {
        root.getStylesheets()
                .add(Objects.requireNonNull(DebuggerSheet.class.getResource("debugger.css"))
                        .toExternalForm());
        return root;
    }
}
