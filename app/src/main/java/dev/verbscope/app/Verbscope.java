package dev.verbscope.app;

import dev.verbscope.app.cli.Cli;
import dev.verbscope.app.cli.Terminal;
import dev.verbscope.app.cli.Window;
import dev.verbscope.app.wiring.FxWindow;
import dev.verbscope.model.base.InputException;

/** Starts the program. */
public final class Verbscope {
    private Verbscope() {}

    public static void main(String[] args) {
        System.exit(Cli.run(Terminal.system(), Verbscope::window, args));
    }

    static Window window() {
        if (ModuleLayer.boot().findModule("javafx.controls").isEmpty()) {
            throw new InputException("this build has no window; see 'verbscope --help' for its commands");
        }
        return new FxWindow();
    }
}
