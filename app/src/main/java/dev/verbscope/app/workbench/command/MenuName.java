package dev.verbscope.app.workbench.command;

/** The menus of the menu bar, in order. */
public enum MenuName {
    FILE("File"),
    NAVIGATE("Navigate"),
    RUN("Run"),
    TOOLS("Tools"),
    VIEW("View"),
    HELP("Help");

    private final String title;

    MenuName(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
