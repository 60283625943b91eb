package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.base.InputException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link Script}'s unsaved edits in its {@link Drafts}. Where that fails, closing asks before it loses them. */
final class Drafting {
    private static final String SAVE = "Save as…";

    private final Workbench workbench;
    private final Script script;
    private final Latest writes;
    private long version;
    private boolean failing;

    Drafting(Workbench workbench, Script script) {
        this.workbench = workbench;
        this.script = script;
        writes = workbench.tasks().latest();
        workbench.beforeClose(this::mayClose);
        workbench.onClose(this::close);
    }

    /** Stores the text as it stands, or forgets it if its file has the same. */
    void keep() {
        version++;
        Store store = store();
        writes.request(_ -> store.attempt(), this::report);
    }

    /** Discards an earlier editor's draft, once the text that was taken from it is stored. */
    void supersede(Drafts.Draft earlier) {
        Store store = store();
        workbench
                .tasks()
                .run(
                        "",
                        _ -> {
                            Optional<String> failure = store.attempt();
                            if (failure.isEmpty()) {
                                Drafts.discard(earlier);
                            }
                            return failure;
                        },
                        this::report);
    }

    /** A full disk is told of once, and not at every key. */
    private void report(Optional<String> failure) {
        if (!failing && failure.isPresent()) {
            workbench.notices().warn(failure.get() + " A crash would lose them, so save them elsewhere.");
        }
        failing = failure.isPresent();
    }

    private boolean mayClose() {
        Optional<String> failure = script.edited().getValue() ? store().attempt() : Optional.empty();
        if (failure.isEmpty()) {
            return true;
        }
        Optional<String> answer = workbench
                .dialogs()
                .choose("Close " + workbench.session().title(), failure.get(), SAVE, "Close and lose them");
        if (answer.filter(SAVE::equals).isPresent()) {
            ScenarioFile.of(workbench).saveAs();
            return false;
        }
        return answer.isPresent();
    }

    private void close() {
        if (version > 0) {
            // Background work is about to be cancelled, and may not have stored the last keystroke.
            boolean kept = store().attempt().isEmpty();
            Drafts.of(workbench).release();
            if (kept && script.edited().getValue()) {
                workbench.notices().info("Your unsaved edits are kept. File > Recover unsaved edits brings them back.");
            }
        }
    }

    private Store store() {
        return new Store(
                Drafts.of(workbench), version, script.origin(), script.edited().getValue() ? script.text() : null);
    }

    /** One version of the text, which any thread may store. */
    private record Store(
            Drafts drafts,
            long version,
            String origin,
            @Nullable String unsaved) {
        /** Says what went wrong, if anything did. */
        Optional<String> attempt() {
            try {
                drafts.keep(version, origin, unsaved);
                return Optional.empty();
            } catch (InputException e) {
                return Optional.of(
                        "Could not keep a draft of your unsaved edits in " + drafts.folder() + "\n" + e.reason() + ".");
            }
        }
    }
}
