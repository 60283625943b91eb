package dev.verbscope.app;

import dev.verbscope.app.cli.Cli;
import dev.verbscope.app.cli.Terminal;
import dev.verbscope.app.cli.Window;
import dev.verbscope.app.wiring.FxWindow;

/** Starts the program. */
public final class Verbscope {
    private Verbscope() {}

    public static void main(String[] args) {
        System.exit(Cli.run(Terminal.system(), Verbscope::window, args));
    }

    private static Window window() {
        return new FxWindow();
    }
}
