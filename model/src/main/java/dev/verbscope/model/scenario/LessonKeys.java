package dev.verbscope.model.scenario;

import static dev.verbscope.model.scenario.Key.Type.ANY;
import static dev.verbscope.model.scenario.Key.Type.TEXT;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The sections of {@link ScenarioKeys} that only lessons use. */
final class LessonKeys {
    private static final List<String> VIEWS = List.of(
            "sequence",
            "qpstate",
            "rings",
            "context",
            "memory",
            "stats",
            "devices",
            "events",
            "findings",
            "why",
            "editor",
            "breakpoints",
            "compare");

    private LessonKeys() {}

    static Map<String, List<Key>> sections() {
        var all = new LinkedHashMap<String, List<Key>>();
        all.put(
                "lesson",
                List.of(
                        Key.of("title", TEXT, "The heading; the scenario's name by default."),
                        Key.of("intro", TEXT, "The first page, shown before any operation."),
                        Key.section("point", "point", "What the first page points at."),
                        Key.section("mend", "mend", "The broken setup that ends the lesson.")));
        all.put(
                "point",
                List.of(
                        Key.choice("view", VIEWS, "The view to bring forward and frame."),
                        Key.of(
                                "side",
                                TEXT,
                                "Selects an object of this side; by default the current event is selected."),
                        Key.choice(
                                "object",
                                List.of("QP", "CQ", "SRQ", "MR", "PORT", "DEVICE"),
                                "Which of the side's objects; its first QP by default."),
                        Key.of("field", TEXT, "A field to pick out in the Context view.")));
        all.put(
                "ask",
                List.of(
                        Key.of("question", TEXT, "What the learner is to predict."),
                        Key.of("choices", ANY, "A list of answers to pick from."),
                        Key.number("answer", 1, 100, "The right one, counted from 1."),
                        Key.of("because", TEXT, "Why; shown after the learner has picked."),
                        Key.of("proof", TEXT, "A condition that this operation meets if the answer is right.")));
        all.put(
                "mend",
                List.of(
                        Key.of("task", TEXT, "What is wanted."),
                        Key.of("hint", TEXT, "Shown on request."),
                        Key.of("scenario", TEXT, "The broken scenario, as a block of text."),
                        Key.sections("goals", "goal", "What a mended run does."),
                        Key.sections("solution", "edit", "Edits that mend it; shown on request.")));
        all.put(
                "goal",
                List.of(
                        Key.of("goal", TEXT, "The goal in words."),
                        Key.of("happens", TEXT, "A condition that some event must meet."),
                        Key.number("times", 1, 100_000, "How many events must; 1 by default."),
                        Key.of("never", TEXT, "A condition that no event may meet.")));
        all.put(
                "edit",
                List.of(
                        Key.of("replace", TEXT, "Text in the broken scenario."),
                        Key.of("with", TEXT, "What takes its place.")));
        return all;
    }
}
