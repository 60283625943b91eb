package dev.verbscope.app.workbench.task;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Severity;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Messages that appear in a corner of the window and never block it. Use this on the FX thread. */
public final class Notices {
    private static final int MOST = 4;

    /**
     * One message.
     *
     * @param details a stack trace to copy into a bug report; empty unless the fault is ours
     */
    public record Notice(Severity severity, String message, String details) {}

    private final ObservableList<Notice> shown = FXCollections.observableArrayList();

    /** Says that something worked. It goes away by itself. */
    public void info(String message) {
        add(new Notice(Severity.INFO, message, ""));
    }

    public void warn(String message) {
        add(new Notice(Severity.WARNING, message, ""));
    }

    /** Shows bad input by its message, and anything else as a fault of ours, with details to copy. */
    public void failure(Throwable failure) {
        switch (failure) {
            case CancellationException _ -> {}
            case InputException e -> add(new Notice(Severity.ERROR, String.valueOf(e.getMessage()), ""));
            case IOException e -> failure(InputException.of("", e));
            case UncheckedIOException e when e.getCause() != null -> failure(e.getCause());
            default -> {
                var trace = new StringWriter();
                failure.printStackTrace(new PrintWriter(trace));
                String message = "Verbscope met an unexpected error. Your work is still open.\n" + failure;
                add(new Notice(Severity.ERROR, message, trace.toString()));
            }
        }
    }

    /** Oldest first. Removing one dismisses it. */
    public ObservableList<Notice> shown() {
        return shown;
    }

    private void add(Notice notice) {
        if (shown.stream().anyMatch(each -> each.message().equals(notice.message()))) {
            return;
        }
        if (shown.size() == MOST) {
            shown.remove(0);
        }
        shown.add(notice);
    }
}
