package dev.verbscope.app.workbench;

/** Behaviour that belongs to no one view, such as a menu of commands. */
public interface Feature {
    /**
     * Called once for each source before its views are made, and for the welcome page, whose timeline is empty. It
     * delays the first frame, so load nothing here that can wait until a command is run.
     */
    void install(Workbench workbench);
}
