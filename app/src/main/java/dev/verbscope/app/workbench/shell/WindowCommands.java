package dev.verbscope.app.workbench.shell;

/** The commands that every tab has, whatever its source. */
final class WindowCommands {
    private WindowCommands() {}

    static void install(MainWindow window, SourceDesk desk) {
        new FileCommands(window, desk).install();
        new NavigateCommands(window, desk).install();
        new ViewCommands(window, desk).install();
        new HelpCommands(window, desk).install();
    }
}
