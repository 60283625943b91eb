package dev.verbscope.app.workbench;

import dev.verbscope.app.workbench.task.Task;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Writes the files that the user asks for. A failure is always told, and closing asks before it cuts one short. */
public final class Saves {
    private final Workbench workbench;
    private final List<Task> started = new ArrayList<>();

    private Saves(Workbench workbench) {
        this.workbench = workbench;
        workbench.beforeClose(this::mayClose);
    }

    public static Saves of(Workbench workbench) {
        return workbench.shared(Saves.class, Saves::new);
    }

    /** Runs the writer in the background, and says that the file was saved. */
    public void write(Path file, Consumer<Progress> writer) {
        write(file, writer, () -> workbench.notices().info("Saved " + file));
    }

    /** {@code saved} runs on the FX thread, and only if the whole file was written. */
    public void write(Path file, Consumer<Progress> writer, Runnable saved) {
        started.retainAll(workbench.tasks().listed());
        started.add(workbench
                .tasks()
                .run(
                        "Saving " + file.getFileName(),
                        progress -> attempt(file, writer, progress, saved),
                        Runnable::run));
    }

    /** A failure is handed back and not thrown, since a rerun of the scenario silences what running work throws. */
    private Runnable attempt(Path file, Consumer<Progress> writer, Progress progress, Runnable saved) {
        try {
            writer.accept(progress);
            return saved;
        } catch (InputException failure) {
            String cause = failure.file().equals(file.toString()) ? failure.reason() : failure.getMessage();
            String message = "Could not save " + file + "\n" + cause
                    + (Files.isRegularFile(file) ? ". The earlier file is unchanged." : ".");
            return () -> workbench.notices().failure(new InputException(message));
        } catch (RuntimeException failure) {
            return () -> workbench.notices().failure(failure);
        }
    }

    private boolean mayClose() {
        started.retainAll(workbench.tasks().listed());
        return started.isEmpty()
                || workbench
                        .dialogs()
                        .choose(
                                "Close " + workbench.session().title(),
                                started.getFirst().title() + " has not finished.",
                                "Close without it")
                        .isPresent();
    }
}
