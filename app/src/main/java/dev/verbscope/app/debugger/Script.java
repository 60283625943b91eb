package dev.verbscope.app.debugger;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Timeline;
import java.nio.file.Path;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The text of one source's scenario. Each edit is kept as a draft at once, and is run when the typing pauses. */
public final class Script {
    private static final long TYPING_PAUSE_MILLIS = 350;

    private final Workbench workbench;
    private final Session session;
    private final Latest runs;
    private final Drafting drafting;
    private final ReadOnlyStringWrapper text;
    private final StringProperty saved;
    private final ObservableValue<Boolean> edited;
    private final ReadOnlyObjectWrapper<@Nullable InputException> problem = new ReadOnlyObjectWrapper<>();
    private final boolean editable;
    private final String lineEnd;
    private boolean toBeWritten;

    private Script(Workbench workbench) {
        this.workbench = workbench;
        session = workbench.session();
        runs = workbench.tasks().latest("Running the scenario");
        Source source = session.timeline().source();
        text = new ReadOnlyStringWrapper(plain(source.script()));
        saved = new SimpleStringProperty(text.get());
        edited = text.isNotEqualTo(saved);

        lineEnd = source.script().contains("\r\n") ? "\r\n" : "\n";
        session.timeline().ability(InputException.class).ifPresent(problem::set);
        editable = problem.get() != null
                || session.timeline().ability(Steering.class).isPresent();
        drafting = new Drafting(workbench, this);
    }

    public static Script of(Workbench workbench) {
        return workbench.shared(Script.class, Script::new);
    }

    /** As an editor holds it: with plain line ends and no byte order mark. */
    static String plain(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n').replace("\uFEFF", "");
    }

    /** Only a simulation is run again as it is edited; a recording or a run on hardware is not. */
    public boolean editable() {
        return editable;
    }

    /** Notes that it was opened to be typed in, so that its editor takes the keyboard. */
    public void inviteTyping() {
        toBeWritten = true;
    }

    public boolean invitesTyping() {
        return toBeWritten;
    }

    public ReadOnlyStringProperty textProperty() {
        return text.getReadOnlyProperty();
    }

    public String text() {
        return text.get();
    }

    public ObservableValue<Boolean> edited() {
        return edited;
    }

    /** Why the text does not run, if it does not. The views then go on showing the last run. */
    public ReadOnlyObjectProperty<@Nullable InputException> problemProperty() {
        return problem.getReadOnlyProperty();
    }

    /** Whether the timeline is of the text as it stands. */
    public boolean current() {
        return plain(session.timeline().source().script()).equals(text.get());
    }

    /** Takes what the user has typed. */
    public void edit(String next) {
        if (editable && !next.equals(text.get())) {
            set(next);
            workbench.tasks().later(TYPING_PAUSE_MILLIS, () -> runIfStill(next));
        }
    }

    private void runIfStill(String typed) {
        if (typed.equals(text.get())) {
            run(() -> {});
        }
    }

    /** Changes the text and runs it at once. {@code then} is called if it starts. */
    public void replace(String next, Runnable then) {
        set(plain(next));
        run(then);
    }

    /** Takes up what an earlier editor left, which is forgotten once this one has stored it. */
    public void restore(Drafts.Draft draft) {
        replace(draft.text(), () -> {});
        drafting.supersede(draft);
    }

    /** What drafts of this text are filed under. */
    public String origin() {
        Path file = session.fileProperty().get();
        return Drafts.spelled(
                file == null
                        ? session.timeline().source().title()
                        : file.toAbsolutePath().normalize().toString());
    }

    /** Runs the text on another engine, and goes to the same place in that run. If that refuses it, the present run stays. */
    public void runOn(String engine) {
        String source = text.get();
        Timeline last = session.timeline();
        long cursor = session.cursor();
        last.ability(Steering.class)
                .ifPresent(run -> runs.replace(
                        progress -> {
                            Timeline next = run.rerun(source, engine);
                            long place = Counterpart.of(last, cursor, next);
                            unlessCancelled(next, progress);
                            return (Runnable) () -> {
                                show(next);
                                session.moveTo(place);
                            };
                        },
                        Runnable::run));
    }

    /** Runs the text, on the engine that was chosen for it unless the text now names another. */
    void run(Runnable then) {
        String source = text.get();
        Timeline last = session.timeline();
        runs.replace(
                progress -> {
                    try {
                        String named = Scenario.parse(source).engine();
                        Timeline next = unlessCancelled(
                                last.ability(Steering.class)
                                        .map(run -> run.rerun(
                                                source, run.scenario().engine().equals(named) ? run.engine() : named))
                                        .orElseGet(() -> Sources.open(
                                                Input.ofText(last.source().title(), source))),
                                progress);
                        return (Runnable) () -> {
                            show(next);
                            then.run();
                        };
                    } catch (InputException wrong) {
                        return () -> problem.set(wrong);
                    }
                },
                Runnable::run);
    }

    private static Timeline unlessCancelled(Timeline started, Progress progress) {
        if (progress.cancelled()) {
            started.close();
        }
        return started;
    }

    private void show(Timeline next) {
        problem.set(null);
        session.replace(next);
    }

    private void set(String next) {
        text.set(next);
        drafting.keep();
    }

    /** The text as its file has it, for all that we know. */
    String saved() {
        return saved.get();
    }

    void setSaved(String next) {
        saved.set(next);
        drafting.keep();
    }

    /** As the text had them when it was opened. */
    String lineEnd() {
        return lineEnd;
    }
}
