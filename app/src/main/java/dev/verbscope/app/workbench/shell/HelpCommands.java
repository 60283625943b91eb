package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.help.Glossary;
import dev.verbscope.app.workbench.help.TermHelp;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.UserFolders;
import dev.verbscope.model.timeline.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import org.kordamp.ikonli.codicons.Codicons;

/** The Help menu. */
record HelpCommands(MainWindow window, SourceDesk desk) {
    void install() {
        Commands commands = desk.commands();
        commands.add(Command.of("help.term", "Explain the term under the pointer", this::explain)
                .withIcon(Codicons.QUESTION)
                .withKey("F1")
                .in(MenuName.HELP, 0));
        commands.add(Command.of("help.glossary", "Glossary…", this::glossary)
                .withIcon(Codicons.BOOK)
                .in(MenuName.HELP, 0));
        commands.add(Command.of("help.welcome", "Welcome page", window::showWelcome)
                .withIcon(Codicons.HOME)
                .in(MenuName.HELP, 10));
        commands.add(Command.of("help.keys", "Keyboard shortcuts", this::keys)
                .withIcon(Codicons.RECORD_KEYS)
                .in(MenuName.HELP, 10));
        commands.add(Command.of("help.source", "About this source", this::aboutSource)
                .withIcon(Codicons.INFO)
                .in(MenuName.HELP, 30)
                .enabledWhen(desk.loaded()));
        commands.add(Command.of("help.about", "About Verbscope", this::about).in(MenuName.HELP, 30));
    }

    private void explain() {
        Optional<MouseEvent> move = window.pointing();
        Node under = move.map(each -> each.getPickResult().getIntersectedNode()).orElse(null);
        if (under != null && under.getScene() != null) {
            explain(
                    under,
                    new Point2D(
                            move.orElseThrow().getScreenX(), move.orElseThrow().getScreenY()));
        } else {
            Node focused = TermHelp.subjectOf(
                    Objects.requireNonNullElse(window.stage().getScene().getFocusOwner(), desk.page()));
            Bounds area = focused.localToScreen(focused.getLayoutBounds());
            explain(focused, new Point2D(area.getCenterX(), area.getCenterY()));
        }
    }

    private void explain(Node node, Point2D onScreen) {

        Optional<ViewType> holder = desk.dock().inSight().stream()
                .filter(id -> desk.view(id)
                        .filter(view -> Widgets.encloses(view.node(), node))
                        .isPresent())
                .findFirst()
                .flatMap(window.contents()::view);
        TermHelp.show(window.layers(), node, onScreen, holder);
    }

    private void glossary() {
        QuickPick.show(window, "Look up a term", typed -> {
            Predicate<String> matcher = QuickPick.matcher(typed);
            return Glossary.all().stream()
                    .filter(entry -> matcher.test(entry.term() + " " + entry.meaning()))
                    .sorted(Comparator.comparing(entry -> !matcher.test(entry.term())))
                    .map(entry -> new QuickPick.Choice(
                            null, entry.term(), entry.meaning(), () -> tell(entry.term(), List.of(entry.meaning()))))
                    .toList();
        });
    }

    private void keys() {
        List<QuickPick.Choice> choices = desk.commands().all().stream()
                .filter(command -> !command.keys().isEmpty())
                .map(command -> new QuickPick.Choice(command.icon(), command.title(), command.keyText(), command::run))
                .toList();
        QuickPick.show(window, "Keyboard shortcuts", typed -> {
            Predicate<String> matcher = QuickPick.matcher(typed);
            return choices.stream()
                    .filter(choice -> matcher.test(choice.title() + " " + choice.detail()))
                    .toList();
        });
    }

    private void aboutSource() {
        Source source = desk.session().timeline().source();
        String origin = switch (source.origin()) {
            case SIMULATED -> "A simulation: every value comes from a model.";
            case LIVE -> "Read from real devices.";
            case CAPTURE -> "A packet capture.";
            case TEXT -> "Read from a log, a dump or a tool's output.";
        };
        var lines = new ArrayList<>(List.of(origin + (source.recorded() ? " This is a recording of it." : "")));
        lines.addAll(source.notes());
        lines.add(desk.session().timeline().status().message());
        tell(source.title(), lines);
    }

    private void about() {
        tell(
                "About Verbscope",
                List.of(
                        "A debugger's workbench for RDMA.",
                        "Java " + Runtime.version() + ", JavaFX " + System.getProperty("javafx.runtime.version"),
                        "Settings are in " + UserFolders.config()));
    }

    private void tell(String title, List<String> lines) {
        desk.dialogs().choose(title, String.join("\n\n", lines).strip());
    }
}
