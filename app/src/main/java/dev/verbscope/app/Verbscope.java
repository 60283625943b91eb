package dev.verbscope.app;

import dev.verbscope.app.cli.Cli;
import dev.verbscope.app.cli.Terminal;
import dev.verbscope.app.cli.Window;
import dev.verbscope.app.wiring.FxWindow;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Catalog;

/** Starts the program. */
public final class Verbscope {
    private Verbscope() {}

    public static void main(String[] args) {
        System.exit(run(Terminal.system(), args));
    }

    static int run(Terminal terminal, String... args) {
        // Nearly all work reads a layout, and the first is slow: another core does that while the arguments are parsed.
        Thread.ofPlatform().daemon().name("head start").start(() -> Catalog.builtIn("wire.bth"));
        return Cli.run(terminal, Verbscope::window, args);
    }

    private static Window window() {
        if (ModuleLayer.boot().findModule("javafx.controls").isEmpty()) {
            throw new InputException("this build has no window; see 'verbscope --help' for its commands");
        }
        return new FxWindow();
    }
}
