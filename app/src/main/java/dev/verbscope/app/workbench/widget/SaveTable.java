package dev.verbscope.app.workbench.widget;

import java.util.List;
import javafx.event.Event;
import javafx.event.EventType;

/** Rises from a table whose rows the user wants in a file, to the window, which knows how to ask for one. */
public final class SaveTable extends Event {
    public static final EventType<SaveTable> REQUEST = new EventType<>(Event.ANY, "SAVE_TABLE");

    private static final long serialVersionUID = 1;

    private final String name;
    private final transient List<List<String>> rows;

    SaveTable(String name, List<List<String>> rows) {
        super(REQUEST);
        this.name = name;
        this.rows = rows;
    }

    public String name() {
        return name;
    }

    public List<List<String>> rows() {
        return rows;
    }
}
