package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.session.Clock;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.ObjectFilter;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.FilterField;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import java.util.Optional;
import org.kordamp.ikonli.codicons.Codicons;

/** Going to an object, a step, a problem, or back to where one was. */
record NavigateCommands(MainWindow window, SourceDesk desk) {

    void install() {
        Commands commands = desk.commands();
        Session session = desk.session();
        commands.add(Command.of("go.back", "Back", session::back)
                .withIcon(Codicons.CHEVRON_LEFT)
                .withKey("Alt+Left")
                .in(MenuName.NAVIGATE, 10)
                .onToolbar()
                .enabledWhen(session.canGoBack()));
        commands.add(Command.of("go.forward", "Forward", session::forward)
                .withIcon(Codicons.CHEVRON_RIGHT)
                .withKey("Alt+Right")
                .in(MenuName.NAVIGATE, 10)
                .onToolbar()
                .enabledWhen(session.canGoForward()));
        add(Command.of("go.object", "Go to object…", this::goToObject).withKey("Shortcut+P"), 20);
        add(Command.of("go.step", "Go to step or time…", this::goToStep).withKey("Shortcut+G"), 20);
        commands.add(Command.of("go.find", "Find…", this::find)
                .withIcon(Codicons.SEARCH)
                .withKey("Shortcut+F")
                .in(MenuName.NAVIGATE, 20));
        // Shift+F10 steps back, and many keyboards have no Menu key.
        commands.add(Command.of(
                        "go.menu",
                        "Context menu",
                        () -> Menus.openOnFocus(window.stage().getScene()))
                .withKey("Shortcut+F10")
                .in(MenuName.NAVIGATE, 20));
        Latest searches = desk.tasks().latest("Searching");
        add(
                Command.of("go.problem", "Next warning or error", () -> problem(searches, true))
                        .withKey("F4"),
                30);
        add(
                Command.of("go.problem.previous", "Previous warning or error", () -> problem(searches, false))
                        .withKey("Shift+F4"),
                30);
        commands.add(Command.toggle("go.follow", "Follow the newest event", session.followingProperty())
                .withIcon(Codicons.BROADCAST)
                .withKey("Shortcut+L")
                .in(MenuName.NAVIGATE, 30)
                .enabledWhen(
                        session.momentProperty().map(moment -> moment.status().growing())));
        commands.add(Command.of("go.source", "Next source", () -> window.cycle(1))
                .withKey("Shortcut+Tab")
                .in(MenuName.NAVIGATE, 50));
        commands.add(Command.of("go.source.previous", "Previous source", () -> window.cycle(-1))
                .withKey("Shortcut+Shift+Tab")
                .in(MenuName.NAVIGATE, 50));
    }

    private void add(Command command, int group) {
        desk.commands().add(command.in(MenuName.NAVIGATE, group).enabledWhen(desk.loaded()));
    }

    private void goToObject() {
        State state = desk.session().moment().state();
        QuickPick.show(window, "Go to an object: a name, a number, a state or a process", typed -> {
            ObjectFilter filter = ObjectFilter.of(typed);
            return state.ids().stream()
                    .flatMap(id -> state.object(id).stream())
                    .filter(filter::accepts)
                    .limit(QuickPick.MOST)
                    .map(object -> new QuickPick.Choice(
                            Icons.symbol(object.id().kind()),
                            object.id().toString(),
                            ObjectFilter.summary(object),
                            () -> show(object.id())))
                    .toList();
        });
    }

    /** Several views follow a QP, but only Devices is sure to show any other object. */
    private void show(ObjectId id) {
        desk.session().select(id);
        if (id.kind() != ObjectKind.QP) {
            desk.reveal("devices");
        }
    }

    private void goToStep() {
        Session session = desk.session();
        Moment moment = session.moment();
        QuickPick.show(window, "A step, such as 41, or a time, such as 12.8 us or 14:03:22", typed -> {
            long index = indexOf(moment, typed.strip());
            return moment.timeline().event(index).stream()
                    .map(event -> new QuickPick.Choice(
                            Icons.symbol(event.kind()),
                            ("Step " + Quantities.grouped(index + 1) + "   "
                                            + Clock.of(moment.timeline().source(), event))
                                    .strip(),
                            event.summary(),
                            () -> session.showEvent(index)))
                    .toList();
        });
    }

    /** -1 if the text is neither a step nor a time. */
    private static long indexOf(Moment moment, String typed) {
        String step = typed.replace(",", "");
        Event near = moment.event();
        if (typed.isEmpty() || near == null) {
            return moment.index();
        }
        return step.matches("\\d{1,18}")
                ? Long.parseLong(step) - 1
                : Clock.find(moment.timeline(), near, typed).orElse(-1);
    }

    /** Goes to the active view's own filter, or else to the Events view's. */
    private void find() {
        filterOf(desk.dock().active())
                .or(() -> {
                    if (desk.loaded().get()) {
                        desk.reveal("events");
                    }
                    return filterOf("events");
                })
                .ifPresent(field -> {
                    field.requestFocus();
                    field.selectAll();
                });
    }

    private Optional<FilterField> filterOf(String viewId) {
        return desk.view(viewId).map(View::node).flatMap(node -> {
            node.applyCss();
            return Optional.ofNullable((FilterField) node.lookup(".filter-field"));
        });
    }

    private void problem(Latest searches, boolean forwards) {
        Session session = desk.session();
        Timeline timeline = session.timeline();
        long from = session.cursor();
        Search.Matcher problems = Search.matching(EventMask.ALL.atLeast(Severity.WARNING));
        searches.replace(
                progress -> forwards
                        ? Search.next(timeline, from, problems, progress)
                        : Search.previous(timeline, from, problems, progress),
                found -> found.ifPresentOrElse(
                        event -> session.showEvent(event.index()),
                        () -> desk.notices().info("No warning or error " + (forwards ? "follows." : "comes before."))));
    }
}
