package dev.verbscope.app.views.events;

import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.FilterField;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.condition.Condition;
import dev.verbscope.model.timeline.condition.ConditionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** The events in order, with those after the cursor faded. A condition filters them, or finds them among the rest. */
public final class EventsView implements View {
    private static final EventMask WITHOUT_STEPS = EventMask.ALL.without(EventKind.STEP);
    /** From this width on, there is room for the details beside the list. */
    private static final double WIDE = 860;

    private static final List<Map.Entry<String, String>> READY_MADE = List.of(
            Map.entry("Warnings and errors", "warning"),
            Map.entry("Packets", "packet"),
            Map.entry("NAKs and retransmissions", "nak || retransmission"),
            Map.entry("Completions", "completion"),
            Map.entry("Error completions", "wc.status != SUCCESS"),
            Map.entry("State changes", "state_change"),
            Map.entry("A QP entering ERR", "enters(ERR)"),
            Map.entry("A range of PSNs", "bth.psn in 100..200"),
            Map.entry("Driver quirks", "quirk"));

    private final Workbench workbench;
    private final Session session;
    private final Pager pager;
    private final Latest moves;
    private final EventTable table;
    private final BorderPane root = new BorderPane();
    private final FilterField field = new FilterField("Filter events: nak, bth.psn == 101");
    private final Label count = Widgets.label("", "muted", "small");
    private final Label problem = Widgets.paragraph("", "callout", "danger", "small");
    private final BooleanProperty onlyMatches = new SimpleBooleanProperty(true);
    private final BooleanProperty engineSteps = new SimpleBooleanProperty();
    private final BooleanProperty detailed = new SimpleBooleanProperty();
    private final ToggleButton stepsToggle = Widgets.iconToggle(Codicons.GEAR, "Show engine steps", engineSteps);
    private @Nullable EventDetails details;
    private Condition condition = Condition.parse("");
    private Moment moment;
    private boolean detailsChosen;

    public EventsView(Workbench workbench) {
        this.workbench = workbench;
        session = workbench.session();
        moment = session.moment();
        moves = workbench.tasks().latest("Searching events");
        pager = new Pager(workbench, Search.matching(WITHOUT_STEPS), this::render);
        table = new EventTable(pager, session, this::move, this::menu);
        ToggleButton detailsToggle = Widgets.iconToggle(Codicons.PREVIEW, "Show the event's fields", detailed);
        detailsToggle.setOnAction(_ -> detailsChosen = true);
        count.setMinWidth(Region.USE_PREF_SIZE);
        Widgets.setShown(problem, false);
        root.setTop(new VBox(
                Widgets.bar(
                        field,
                        count,
                        Widgets.menuButton(Codicons.LIST_FILTER, "Ready-made filters", this::readyMade),
                        Widgets.iconToggle(Codicons.FILTER, "Show only matches", onlyMatches),
                        stepsToggle,
                        detailsToggle),
                problem));
        root.setCenter(table.node());
        root.setMinSize(0, 0);
        field.textProperty().subscribe((_, typed) -> parse(typed));
        field.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                Widgets.setShown(problem, !problem.getText().isEmpty());
                find(!key.isShiftDown());
            } else if (key.getCode() == KeyCode.DOWN) {
                table.focus();
            }
        });
        onlyMatches.subscribe((_, _) -> refilter());
        engineSteps.subscribe((_, _) -> refilter());
        detailed.subscribe((_, _) -> render());
        root.widthProperty().subscribe((_, width) -> {
            if (!detailsChosen) {
                detailed.set(width.doubleValue() >= WIDE * Appearance.zoom().get());
            }
        });
        addCommand(Command.of("events.next", "Next match", () -> find(true)).withKey("F3"));
        addCommand(Command.of("events.previous", "Previous match", () -> find(false))
                .withKey("Shift+F3"));
    }

    private void addCommand(Command command) {
        workbench
                .commands()
                .add(command.in(MenuName.NAVIGATE, 20)
                        .enabledWhen(field.textProperty().isNotEmpty()));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment next) {
        moment = next;
        Widgets.setShown(stepsToggle, next.timeline().source().seesInside());
        pager.show(next);
    }

    /** While the text is half typed, the last whole condition stays in force. */
    private void parse(String typed) {
        String reason = "";
        try {
            condition = Condition.parse(typed);
            refilter();
        } catch (ConditionException e) {
            reason = e.reason() + " (at character " + (e.position() + 1) + ")";
        }
        field.setProblem(reason);
        problem.setText(reason);
        Widgets.setShown(problem, false);
    }

    private boolean blank() {
        return condition.toString().isBlank();
    }

    private EventMask shownKinds() {
        return engineSteps.get() ? EventMask.ALL : WITHOUT_STEPS;
    }

    /** A condition that can only pick engine steps, or that follows state, which they change, asks for them. */
    private Search.Matcher picking() {
        boolean asksForSteps = condition.mask().and(WITHOUT_STEPS).kinds() == 0 || condition.readsState();
        return asksForSteps ? condition : condition.within(shownKinds());
    }

    private void refilter() {
        boolean filters = onlyMatches.get() && !blank();
        pager.setFilter(filters ? picking() : Search.matching(shownKinds()), filters || blank() ? null : picking());
    }

    private void render() {
        Matches matches = pager.matches();
        boolean pending = matches.pending(moment.end());
        long percent = 100 * matches.scanned() / Math.max(1, moment.end());
        String found = Quantities.grouped(pager.held()) + (matches.overflows() ? "+" : "") + " found";
        count.setText(blank() || !onlyMatches.get() ? "" : pending ? found + " in " + percent + "%" : found);
        table.show(moment, pager.page().rows().isEmpty() && !pending ? whyEmpty() : "");
        if (detailed.get()) {
            details = details != null ? details : new EventDetails(session);
            details.show(moment.event());
        }
        root.setRight(detailed.get() ? details : null);
    }

    private String whyEmpty() {
        if (pager.held() > 0) {
            return "";
        } else if (blank()) {
            return moment.status().growing() ? "Waiting for the first event" : "This source has no events";
        }
        return "No event matches"
                + condition.doubt(moment.state()).map(doubt -> ": " + doubt).orElse("");
    }

    private void find(boolean forwards) {
        if (!blank() && problem.getText().isEmpty()) {
            go(
                    picking(),
                    session.cursor(),
                    forwards ? 1 : -1,
                    "No " + (forwards ? "later" : "earlier") + " event matches.");
        }
    }

    private void move(int rows) {
        if (rows == Integer.MIN_VALUE) {
            go(pager.matches(), moment.first() - 1, 1, "");
        } else if (rows == Integer.MAX_VALUE) {
            go(pager.matches(), moment.end(), -1, "");
        } else {
            go(pager.matches(), session.cursor(), rows, "");
        }
    }

    /** Goes on by so many matches, or as many as there are; {@code ifNone} is told if there is none. */
    private void go(Search.Matcher matcher, long from, int matchCount, String ifNone) {
        Timeline timeline = moment.timeline();
        moves.replace(
                progress -> matchCount > 0
                        ? Search.after(timeline, from, matcher, matchCount, progress)
                        : Search.before(timeline, from, matcher, -matchCount, progress),
                found -> {
                    if (!found.isEmpty() && found.getLast().index() < moment.end()) {
                        session.start(
                                found.getLast().index(),
                                new Selection.OfEvent(session.selection().object(), ""));
                    } else if (!ifNone.isEmpty()) {
                        workbench.notices().info(ifNone);
                    }
                });
    }

    private List<MenuItem> readyMade() {
        return READY_MADE.stream()
                .map(filter -> Menus.item(filter.getKey(), () -> field.setText(filter.getValue())))
                .toList();
    }

    private List<MenuItem> menu() {
        var own = new ArrayList<MenuItem>();
        Event event = moment.event();
        if (event != null && event.cause() != Event.NO_CAUSE) {
            own.add(Menus.item("Go to its cause", () -> session.showEvent(event.cause())));
        }
        ObjectId subject = event == null ? null : event.subject();
        if (subject != null && subject.kind() == ObjectKind.QP) {
            String host = subject.root().kind() == ObjectKind.HOST
                    ? "host == \"" + subject.root().name() + "\" && "
                    : "";
            own.add(Menus.item("Only events of " + subject, () -> field.setText(host + "qp == " + subject.name())));
        }
        return Menus.grouped(List.of(
                own,
                Menus.items(workbench.commands().forSelection()),
                List.of(Menus.item("Copy the rows in sight", () -> Tables.copy(table.wordsInSight())))));
    }
}
