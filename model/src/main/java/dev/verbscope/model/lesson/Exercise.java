package dev.verbscope.model.lesson;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.condition.Condition;
import java.util.List;
import java.util.Optional;

/**
 * A broken scenario for the learner to mend. Any edit whose run meets the goals is right.
 *
 * @param solution one such text, or empty if the lesson gives none
 */
public record Exercise(String task, String hint, String scenario, List<Goal> goals, String solution) {
    /**
     * Something that must happen, or must not.
     *
     * @param times how many events must match at least; 0 if none may
     */
    public record Goal(String wording, Condition condition, int times) {
        public Result check(Timeline finished, Progress progress) {
            List<Event> found = Search.after(finished, -1, condition, Math.max(1, times), progress);
            return new Result(
                    this,
                    times == 0 ? found.isEmpty() : found.size() >= times,
                    times == 0 ? found.stream().findFirst() : Optional.empty());
        }
    }

    /** {@code against} is the first event that should not have happened. */
    public record Result(Goal goal, boolean met, Optional<Event> against) {}

    static Exercise of(Node mend) {
        Node text = Lesson.required(mend, "scenario");
        String broken = text.text();
        try {
            Scenario.parse(broken);
        } catch (InputException wrong) {
            throw new InputException(
                    "", text.line() + wrong.line(), "in the scenario to mend, " + wrong.reason(), wrong);
        }
        String solved = broken;
        for (Node edit : mend.get("solution").items()) {
            String old = Lesson.required(edit, "replace").text();
            if (!solved.contains(old)) {
                throw edit.error("the scenario to mend does not contain '" + old + "'");
            }
            solved = solved.replace(old, edit.get("with").text(""));
        }
        List<Goal> goals = Lesson.required(mend, "goals").items().stream()
                .map(Exercise::goal)
                .toList();
        return new Exercise(
                Lesson.required(mend, "task").text().strip(),
                mend.get("hint").text("").strip(),
                broken,
                goals,
                solved.equals(broken) ? "" : solved);
    }

    private static Goal goal(Node goal) {
        Node never = goal.get("never");
        if (never.present() == goal.get("happens").present()) {
            throw goal.error("a goal needs either 'happens' or 'never'");
        }
        Node condition = never.present() ? never : goal.get("happens");
        return new Goal(
                goal.get("goal").text(condition.text()),
                Lesson.condition(condition),
                never.present() ? 0 : (int) goal.get("times").number(1));
    }

    /** Holds a run that has ended against each goal. */
    public List<Result> check(Timeline finished, Progress progress) {
        return goals.stream().map(goal -> goal.check(finished, progress)).toList();
    }
}
