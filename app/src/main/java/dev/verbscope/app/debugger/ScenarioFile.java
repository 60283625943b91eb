package dev.verbscope.app.debugger;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.workbench.Saves;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Steering;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves a {@link Script} to its file, and reads it from there again. */
public record ScenarioFile(Workbench workbench, Script script) {
    public static ScenarioFile of(Workbench workbench) {
        return new ScenarioFile(workbench, Script.of(workbench));
    }

    /** Saves to the scenario's file, but asks first if another program has changed that. */
    public void save() {
        Path file = session().fileProperty().get();
        if (file == null) {
            saveAs();
            return;
        }
        String known = script.saved();
        workbench.tasks().run("", _ -> !Files.exists(file) || read(file).equals(known), untouched -> {
            if (untouched) {
                write(file);
                return;
            }
            workbench
                    .dialogs()
                    .choose(
                            "Save the scenario",
                            file.getFileName() + " has been changed by another program.",
                            "Save as…",
                            "Overwrite")
                    .ifPresent(answer -> {
                        if (answer.equals("Overwrite")) {
                            write(file);
                        } else {
                            saveAs();
                        }
                    });
        });
    }

    public void saveAs() {

        workbench
                .dialogs()
                .saveFile(
                        "Save the scenario",
                        session().fileStem() + (script.text().startsWith("{") ? ".json" : ".yaml"))
                .ifPresent(this::write);
    }

    /** Takes the file's text, or with no file the text as it was opened. The editor can undo that. */
    public void revert() {
        Path file = session().fileProperty().get();
        String known = script.saved();
        workbench.tasks().run("", _ -> file == null ? known : read(file), original -> {
            script.setSaved(original);
            script.replace(original, () -> {});
        });
    }

    /** Takes up what another program has written to the file, unless that would undo an edit made here. */
    void refresh() {
        Path file = session().fileProperty().get();
        String known = script.saved();
        workbench.tasks().run("", _ -> file != null && Files.isRegularFile(file) ? read(file) : known, now -> {
            if (!now.equals(known) && script.text().equals(known)) {
                script.setSaved(now);
                script.replace(now, () -> {});
            }
        });
    }

    private static String read(Path file) {
        return Script.plain(Input.of(file).text(Scenario.LARGEST));
    }

    private void write(Path file) {
        String written = script.text();
        Saves.of(workbench).write(file, _ -> SafeFiles.save(file, written.replace("\n", script.lineEnd())), () -> {
            if (script.editable()) {
                session().fileProperty().set(file);
                script.setSaved(written);
            }
            String caveat = session()
                    .timeline()
                    .ability(Steering.class)
                    .filter(run -> !run.engine().equals(run.scenario().engine()))
                    .map(run -> ". It opens on " + run.scenario().engine() + " unless you add 'engine: " + run.engine()
                            + "'.")
                    .orElse("");
            workbench.notices().info("Saved " + file.getFileName() + caveat);
        });
    }

    private Session session() {
        return workbench.session();
    }
}
