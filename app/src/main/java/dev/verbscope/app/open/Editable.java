package dev.verbscope.app.open;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Opens scenarios for the window, where a wrong one must still open so that it can be mended in the editor. */
public final class Editable {
    private Editable() {}

    /** A scenario that is wrong gives a failed timeline with its text, and the {@link InputException} as an ability. */
    public static Timeline scenario(String title, String text) {
        try {
            Scenario.parse(text);
            return Sources.open(Input.ofText(title, text));
        } catch (InputException wrong) {
            return unrunnable(title, text, wrong);
        }
    }

    /** As {@link Sources#open}, but a file that is a wrong scenario opens too. */
    static Timeline open(Input input) {
        try {
            return Sources.open(input);
        } catch (InputException wrong) {
            Path file = input.file().filter(_ -> wrong.line() > 0).orElseThrow(() -> wrong);
            try (Input again = Input.of(file)) {
                if (!Scenario.resembles(new String(again.head(Input.HEAD), StandardCharsets.UTF_8))) {
                    throw wrong;
                }
                return unrunnable(input.name(), again.text(Scenario.LARGEST), wrong);
            }
        }
    }

    private static Timeline unrunnable(String title, String text, InputException wrong) {
        var journal = new Journal(new Source(title, Origin.SIMULATED, "").withScript(text));
        journal.addAbility(wrong);
        journal.setStatus(Status.failed((wrong.line() > 0 ? "line " + wrong.line() + ": " : "") + wrong.reason()));
        return journal;
    }
}
