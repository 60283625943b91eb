package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.model.base.UserFolders;
import dev.verbscope.model.timeline.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.kordamp.ikonli.codicons.Codicons;

/** The Help menu. */
record HelpCommands(MainWindow window, SourceDesk desk) {
    void install() {
        Commands commands = desk.commands();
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
