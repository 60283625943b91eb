package dev.verbscope.model.lesson;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.condition.Condition;
import dev.verbscope.model.timeline.condition.ConditionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A scenario, read as pages.
 *
 * @param pages the introduction, then one for each operation that says or asks something
 * @param lines the line of every outermost operation, in order
 */
public record Lesson(
        String title,
        List<Page> pages,
        List<Integer> lines,
        @Nullable Exercise exercise) {
    /**
     * One screen of a lesson.
     *
     * @param line that of its operation, or 0 for the introduction
     * @param say shown once the operation has played; may be empty
     * @param question put before the operation plays
     */
    public record Page(
            int line,
            String say,
            @Nullable Pointer pointer,
            @Nullable Prediction question) {}

    /**
     * The part of the window that a page speaks of.
     *
     * @param side whose object to select; empty to leave the selection on the current event
     * @param field a field of that object's first structure to pick out; may be empty
     */
    public record Pointer(String view, String side, ObjectKind object, String field) {
        public Optional<ObjectState> find(State state) {
            return state.all(object).stream()
                    .filter(each -> each.id().root().name().equals(side))
                    .findFirst();
        }
    }

    /**
     * A question on what the next operation will do.
     *
     * @param answer the right choice's position, counted from 0
     * @param proof what then happens if the answer is right, so that a run can bear it out
     */
    public record Prediction(
            String question,
            List<String> choices,
            int answer,
            String because,
            @Nullable Condition proof) {}

    /** Empty if the scenario has no {@code lesson}. Throws {@code InputException} with the line if that is wrong. */
    public static Optional<Lesson> of(Scenario scenario) {
        Node lesson = scenario.root().get("lesson");
        if (!lesson.present()) {
            return Optional.empty();
        }
        var pages = new ArrayList<Page>();
        pages.add(new Page(0, lesson.get("intro").text("").strip(), pointer(lesson.get("point"), scenario), null));
        var lines = new ArrayList<Integer>();
        for (Op op : scenario.ops()) {
            if (!lines.isEmpty() && lines.getLast() == op.line()) {
                throw op.node().error("in a lesson, each operation needs a line of its own");
            }
            lines.add(op.line());
            Node ask = op.node().get("ask");
            if (!op.say().isBlank() || ask.present()) {
                pages.add(new Page(
                        op.line(),
                        op.say().strip(),
                        pointer(op.node().get("point"), scenario),
                        ask.present() ? prediction(ask) : null));
            }
        }
        Node mend = lesson.get("mend");
        return Optional.of(new Lesson(
                lesson.get("title").text(scenario.name()), pages, lines, mend.present() ? Exercise.of(mend) : null));
    }

    /** The last event before a page's operation begins; for the introduction, before any does. */
    public long before(Page page, Timeline timeline, Progress progress) {
        return lastBefore(page.line(), timeline, progress);
    }

    /** The last event of a page's operation. */
    public long after(Page page, Timeline timeline, Progress progress) {
        return lines.stream()
                .filter(line -> line > page.line())
                .findFirst()
                .map(next -> lastBefore(next, timeline, progress))
                .orElse(timeline.end() - 1);
    }

    /** Whether this run does what a page's answer says. Another engine, or an edit, may make it do otherwise. */
    public boolean bornOut(Page page, Timeline timeline, Progress progress) {
        Condition proof = page.question() == null ? null : page.question().proof();
        return proof == null
                || Search.next(timeline, before(page, timeline, progress), proof, progress)
                        .filter(event -> event.index() <= after(page, timeline, progress))
                        .isPresent();
    }

    private static long lastBefore(int line, Timeline timeline, Progress progress) {
        Set<Long> acts = timeline.ability(Steering.class).stream()
                .flatMap(steering -> steering.scenario().interrupts().stream())
                .map(interrupt -> (long) interrupt.op().line())
                .collect(Collectors.toSet());
        Search.Matcher begins = Search.matching(
                EventMask.of(EventKind.OPERATION),
                event -> event.line() >= Math.max(1, line) && !acts.contains(event.line()));
        return Search.next(timeline, -1, begins, progress).map(Event::index).orElse(timeline.end()) - 1;
    }

    private static @Nullable Pointer pointer(Node point, Scenario scenario) {
        if (!point.present()) {
            return null;
        }
        Node side = point.get("side");
        return new Pointer(
                required(point, "view").text().toLowerCase(Locale.ROOT),
                side.present()
                        ? side.choice(scenario.sides().stream().map(Side::name).toList())
                        : "",
                point.get("object").choice(ObjectKind.class, ObjectKind.QP),
                point.get("field").text(""));
    }

    private static Prediction prediction(Node ask) {
        List<String> choices =
                required(ask, "choices").items().stream().map(Node::text).toList();
        Node answer = required(ask, "answer");
        if (choices.size() < 2 || answer.number() < 1 || answer.number() > choices.size()) {
            throw answer.error(
                    "a question needs two choices or more, and 'answer' is the number of the right one, from 1");
        }
        Node proof = ask.get("proof");
        return new Prediction(
                required(ask, "question").text().strip(),
                choices,
                (int) answer.number() - 1,
                ask.get("because").text("").strip(),
                proof.present() ? condition(proof) : null);
    }

    static Node required(Node parent, String key) {
        Node value = parent.get(key);
        if (!value.present()) {
            throw parent.error("'" + parent.key() + "' needs '" + key + "'");
        }
        return value;
    }

    static Condition condition(Node text) {
        try {
            return Condition.parse(text.text());
        } catch (ConditionException wrong) {
            throw text.error("in the condition, " + wrong.reason());
        }
    }
}
