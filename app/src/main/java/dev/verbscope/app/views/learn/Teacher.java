package dev.verbscope.app.views.learn;

import dev.verbscope.app.debugger.Script;
import dev.verbscope.app.debugger.Stepper;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.lesson.Exercise;
import dev.verbscope.model.lesson.Lesson;
import dev.verbscope.model.timeline.Timeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Turns a lesson's pages: it asks with the future hidden, plays the operation, then says what happened and points at it. */
final class Teacher {
    /** A page with more events than this is not played but jumped over. */
    private static final int MOST_PLAYED = 400;

    /** Where a page's operation lies on the timeline, and whether the run agrees with the page's answer. */
    record Span(long before, long after, boolean bornOut) {}

    private final Workbench workbench;
    private final Session session;
    private final Sheet sheet = new Sheet();
    private final Button back = Widgets.button("Back", () -> turnTo(this.page - 1, false));
    private final Button next = Widgets.styled(Widgets.button("", this::advance), "accent");
    private final Map<Integer, Integer> answers = new HashMap<>();
    private Lesson lesson = new Lesson("", List.of(), List.of(), null);
    private List<Span> spans = List.of();
    private String name = "";
    private int page;

    Teacher(Workbench workbench) {
        this.workbench = workbench;
        session = workbench.session();
        next.setId("next");
        back.setId("back");
        sheet.buttons
                .getChildren()
                .addAll(
                        back,
                        Widgets.iconButton(Codicons.REFRESH, "Play this page again", () -> turnTo(page, true)),
                        Widgets.spacer(),
                        next);
        sheet.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        Widgets.tip(next, () -> "Page Down");
        Widgets.tip(back, () -> "Page Up");
        Stepper.of(workbench).playingProperty().subscribe((_, playing) -> {
            if (!playing
                    && page < spans.size()
                    && session.cursor() == spans.get(page).after()) {
                select(lesson.pages().get(page).pointer(), session.cursor());
            }
        });
    }

    static List<Span> spans(Lesson lesson, Timeline timeline, Progress progress) {
        return lesson.pages().stream()
                .map(page -> new Span(
                        lesson.before(page, timeline, progress),
                        lesson.after(page, timeline, progress),
                        lesson.bornOut(page, timeline, progress)))
                .toList();
    }

    Sheet sheet() {
        return sheet;
    }

    /** Begins, or after a rerun goes on at the same page and leaves the cursor alone. */
    void teach(String lessonName, Lesson taught, List<Span> found) {
        boolean first = spans.isEmpty();
        name = lessonName;
        lesson = taught;
        spans = found;
        sheet.title.setText(taught.title());
        if (first && !session.placed()) {
            turnTo(0, false);
            next.requestFocus();
        } else {
            page = Math.min(page, found.size() - 1);
            render();
            keepUp();
        }
    }

    /** Turns to the page that holds the cursor, if the learner has stepped or run beyond this one. */
    void keepUp() {
        int holding = (int) Math.min(
                spans.stream().filter(span -> span.after() < session.cursor()).count(), spans.size() - 1L);
        if (holding > page) {
            page = holding;
            workbench.pointAt(null);
            render();
        }
    }

    void setInSight(boolean inSight) {
        session.futureHiddenProperty().set(inSight && !last());
        if (!inSight) {
            workbench.pointAt(null);
        }
    }

    private boolean last() {
        return page == spans.size() - 1 && !asking();
    }

    private boolean asking() {
        return page < spans.size() && lesson.pages().get(page).question() != null && !answers.containsKey(page);
    }

    /** A presenter's remote sends Page Down and Page Up. In front of a class the answer is shown with nobody marked. */
    private void press(KeyEvent key) {
        int digit = key.getCode().isDigitKey()
                ? Integer.parseInt(key.getCode().getName().replace("Numpad ", ""))
                : 0;
        Lesson.Prediction question = lesson.pages().get(page).question();
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        } else if (key.getCode() == KeyCode.PAGE_UP) {
            back.fire();
        } else if (key.getCode() == KeyCode.PAGE_DOWN && asking()) {
            answer(Quiz.NO_CHOICE);
        } else if (key.getCode() == KeyCode.PAGE_DOWN) {
            advance();
        } else if (question != null
                && asking()
                && digit >= 1
                && digit <= question.choices().size()) {
            answer(digit - 1);
        } else {
            return;
        }
        key.consume();
    }

    private void advance() {
        Exercise exercise = lesson.exercise();
        if (page < spans.size() - 1) {
            turnTo(page + 1, true);
        } else if (exercise != null) {
            Mending.open(workbench, new Mending.Assignment(name, lesson.title(), exercise, this::leave));
        }
    }

    /** A lesson that someone is writing stays open. */
    private void leave() {
        if (session.fileProperty().get() == null
                && !Script.of(workbench).edited().getValue()) {
            workbench.closeSource();
        }
    }

    private void turnTo(int number, boolean play) {
        page = number;
        Span span = spans.get(page);
        long start = page == 0 ? span.after() : spans.get(page - 1).after();
        long end = asking() ? span.before() : span.after();
        go(play ? start : end, end);
        render();
        sheet.scrollToTop();
    }

    private void answer(int choice) {
        answers.put(page, choice);
        render();
        sheet.scrollToBottom();
        next.requestFocus();
        go(spans.get(page).before(), spans.get(page).after());
    }

    private void go(long start, long end) {
        Stepper stepper = Stepper.of(workbench);
        stepper.pause();
        Lesson.Pointer pointer = asking() ? null : lesson.pages().get(page).pointer();
        workbench.pointAt(pointer == null ? null : pointer.view());
        boolean played = start < end && end - start <= MOST_PLAYED;
        session.moveTo(played ? start : end);
        select(
                played && pointer != null
                        ? new Lesson.Pointer(pointer.view(), pointer.side(), pointer.object(), "")
                        : pointer,
                played ? start : end);
        if (played) {
            stepper.playTo(end);
        }
    }

    private void select(Lesson.@Nullable Pointer pointer, long index) {
        if (pointer == null || pointer.side().isEmpty()) {
            session.select(new Selection.OfEvent(session.selection().object(), pointer == null ? "" : pointer.field()));
            return;
        }
        Timeline timeline = session.timeline();
        workbench
                .tasks()
                .run(
                        "",
                        _ -> pointer.find(timeline.stateAt(index)),
                        found -> found.ifPresent(object -> session.select(
                                pointer.field().isEmpty() || object.structures().isEmpty()
                                        ? new Selection.OfObject(object.id())
                                        : new Selection.OfStructure(
                                                object.id(),
                                                object.structures().getFirst().name(),
                                                pointer.field()))));
    }

    private void render() {
        Lesson.Page shown = lesson.pages().get(page);
        Lesson.Prediction question = shown.question();
        sheet.kicker.setText(Course.position(name) + " · page " + (page + 1) + " of " + spans.size());
        sheet.progress.setProgress((page + 1.0) / spans.size());
        boolean focused = Widgets.holdsFocus(sheet);
        List<Node> body = sheet.body.getChildren();
        body.clear();
        if (question != null) {
            body.addAll(new Quiz(question, answers.get(page), this::answer)
                    .nodes(spans.get(page).bornOut()));
        }
        if (!asking()) {
            body.add(Prose.of(shown.say()));
        }
        // A button that is disabled would hand the keyboard on to another view.
        if (focused) {
            sheet.requestFocus();
        }
        back.setDisable(page == 0);
        next.setDisable(asking());
        next.setText(page == spans.size() - 1 ? "Mend a broken setup" : page == 0 ? "Begin" : "Next");
        Widgets.setShown(next, page < spans.size() - 1 || lesson.exercise() != null);
        if (last() && lesson.exercise() == null) {
            Course.finish(workbench, name);
            Course.next(workbench, name, this::leave).ifPresent(body::add);
        }
        if (focused && !asking()) {
            next.requestFocus();
        }
        setInSight(true);
    }
}
