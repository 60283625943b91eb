package dev.verbscope.app.cli;

import java.util.List;

/** What the command line asks of the workbench. It is an interface so that no command has to load JavaFX. */
public interface Window {
    /** Shows the workbench, and returns when it has been closed. */
    void show(List<String> files);
}
