package dev.verbscope.app.workbench;

/** An arrangement of views for one kind of work. */
public enum Perspective {
    DEBUG("Debug"),
    MONITOR("Monitor"),
    INSPECT("Inspect"),
    LEARN("Learn");

    private final String title;

    Perspective(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
