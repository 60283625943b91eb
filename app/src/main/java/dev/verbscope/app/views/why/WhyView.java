package dev.verbscope.app.views.why;

import dev.verbscope.app.debugger.DebuggerSheet;
import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.debugger.Question;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Follows the cursor, except while the user walks along the chain that it shows. */
public final class WhyView implements View {
    private static final int LONGEST_CHAIN = 5_000;

    private final Workbench workbench;
    private final Latest chains;
    private final ListView<Event> list = Widgets.styled(new ListView<>(), "why-list");
    private final Label heading = Widgets.label("", "strong");
    private final Label footnote = Widgets.paragraph("", "muted", "small", "footnote");
    private final BooleanProperty engineSteps = new SimpleBooleanProperty();
    private final EmptyPane root;
    private List<Event> chain = List.of();
    private @Nullable Timeline timeline;

    /** The cursor at which the chain was asked for or last walked to; any other brings a new chain. */
    private long heldAt = Long.MIN_VALUE;

    private boolean filling;

    public WhyView(Workbench workbench) {
        this.workbench = workbench;
        chains = workbench.tasks().latest();
        list.setCellFactory(_ -> new CauseCell(workbench.session().timeline().source()));
        list.getSelectionModel().selectedItemProperty().subscribe((_, event) -> walkTo(event));
        Tables.copyable(
                list,
                "Chain of causes",
                () -> rows(list.getSelectionModel().getSelectedItems()),
                () -> rows(list.getItems()),
                List::of);
        engineSteps.subscribe(this::fill);
        list.heightProperty().subscribe(() -> workbench.tasks().later(0, this::showEffect));
        Node bar = Widgets.bar(
                heading,
                Widgets.spacer(),
                Widgets.iconToggle(Codicons.GEAR, "Show the engine's own steps", engineSteps));
        root = DebuggerSheet.dressed(new EmptyPane(Codicons.QUESTION, new BorderPane(list, bar, null, footnote, null)));
        Question.of(workbench).onAsked(this::explain);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        if (moment.event() == null) {
            root.showEmpty("Nothing has happened yet", "Go to a completion or a state change to see what led to it.");
        } else if (!moment.timeline().equals(timeline) || workbench.session().cursor() != heldAt) {
            explain(workbench.session().cursor());
        }
    }

    private void explain(long index) {
        Timeline asked = workbench.session().timeline();
        timeline = asked;
        heldAt = workbench.session().cursor();
        chains.request(
                progress -> Search.causes(asked, worthExplaining(asked, index, progress), LONGEST_CHAIN), causes -> {
                    chain = causes.reversed();
                    fill();
                });
    }

    /** The end of a run, or another reading of a host, has no cause; the last outcome before it has. */
    private static long worthExplaining(Timeline timeline, long index, Progress progress) {
        boolean idle = timeline.event(index)
                .filter(event -> event.cause() == Event.NO_CAUSE
                        && (event.kind() == EventKind.NOTE || event.kind() == EventKind.REFRESH))
                .isPresent();
        Search.Matcher outcomes =
                Search.matching(EventMask.of(EventKind.COMPLETION, EventKind.STATE_CHANGE, EventKind.REFUSED));
        return idle
                ? Search.previous(timeline, index, outcomes, progress)
                        .map(Event::index)
                        .orElse(index)
                : index;
    }

    private void fill() {
        if (chain.isEmpty()) {
            root.showEmpty("That event has aged out", "Go to a later one to see what led to it.");
            return;
        }
        root.showContent();
        Event effect = chain.getLast();
        heading.setText("Why: " + effect.summary());
        filling = true;
        list.getItems()
                .setAll(chain.stream()
                        .filter(each -> each.index() == effect.index() || engineSteps.get() || telling(each))
                        .toList());
        list.getSelectionModel().clearSelection();
        list.scrollTo(list.getItems().size() - 1);
        filling = false;
        // The rows' heights are known only once they have been laid out.
        workbench.tasks().later(0, this::showEffect);
        footnote.setText(
                chain.size() == LONGEST_CHAIN
                        ? "Only the last " + Quantities.grouped(LONGEST_CHAIN) + " causes are shown."
                        : chain.getFirst().cause() != Event.NO_CAUSE
                                ? "The earlier causes have aged out."
                                : chain.size() == 1 ? "No earlier event is known to have caused this one." : "");
        Widgets.setShown(footnote, !footnote.getText().isEmpty());
    }

    /** Brings the chain's end into sight, unless the user is walking along it. */
    private void showEffect() {
        if (list.getSelectionModel().isEmpty()) {
            list.layout();
            list.scrollTo(list.getItems().size() - 1);
        }
    }

    private static boolean telling(Event event) {
        return event.kind() != EventKind.STEP
                || event.severity() != Severity.INFO
                || event.fields().get(Keys.QUIRK) != null;
    }

    private void walkTo(@Nullable Event event) {
        if (event != null && !filling) {
            heldAt = event.index();
            workbench.session().showEvent(event.index());
        }
    }

    private List<List<String>> rows(List<Event> events) {
        return events.stream()
                .map(event -> List.of(
                        Looks.place(workbench.session().timeline().source(), event),
                        Objects.toString(event.subject(), ""),
                        event.summary()))
                .toList();
    }
}
