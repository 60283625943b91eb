package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.kordamp.ikonli.codicons.Codicons;

/** The commands that move through any timeline, with their keys, and the toolbar's speed chooser. */
public final class RunMenu implements Feature {
    private static final List<Integer> SPEEDS = List.of(1, 3, 10, 25, 100, 1_000, 10_000);

    @Override
    public void install(Workbench workbench) {
        Stepper stepper = Stepper.of(workbench);
        ObservableValue<Moment> moment = workbench.session().momentProperty();
        ObservableValue<Boolean> any =
                moment.map(now -> now.event() != null || now.status().growing());
        ObservableValue<Boolean> several =
                moment.map(now -> now.timeline().end() > 1 || now.status().growing());
        ObservableValue<Boolean> behind = moment.map(now -> now.index() > now.first());
        ObservableValue<Boolean> ahead = moment.map(
                now -> now.index() < now.timeline().end() - 1 || now.status().growing());
        Commands commands = workbench.commands();

        commands.add(Command.of("run.restart", "Go to the start", stepper::restart)
                .withKey("Shortcut+Shift+F5")
                .in(MenuName.RUN, 10)
                .enabledWhen(behind));
        commands.add(Command.of("run.backwards", "Run backwards", () -> stepper.run(false))
                .withIcon(Codicons.DEBUG_REVERSE_CONTINUE)
                .withKey("Shift+F5")
                .in(MenuName.RUN, 10)
                .onToolbar()
                .enabledWhen(behind));
        commands.add(Command.of("run.forwards", "Run", () -> stepper.run(true))
                .withIcon(Codicons.DEBUG_CONTINUE)
                .withKey("F5")
                .in(MenuName.RUN, 10)
                .onToolbar()
                .enabledWhen(ahead));
        commands.add(Command.of("run.pause", "Pause", stepper::pause)
                .withIcon(Codicons.DEBUG_PAUSE)
                .withKey("Shift+F7")
                .withKey("Pause")
                .in(MenuName.RUN, 10)
                .onToolbar()
                .enabledWhen(stepper.busy()));
        commands.add(Command.of("run.play", "Play", () -> {
                    if (stepper.playingProperty().get()) {
                        stepper.pause();
                    } else {
                        stepper.play();
                    }
                })
                .withIcon(Codicons.PLAY_CIRCLE)
                .withKey("F7")
                .in(MenuName.RUN, 10)
                .onToolbar()
                .enabledWhen(several)
                .checkedWhen(stepper.playingProperty()));

        commands.add(step(stepper, Stride.OPERATION, true, "Step by operation", "F10", ahead)
                .withIcon(Codicons.DEBUG_STEP_OVER)
                .onToolbar());
        commands.add(step(stepper, Stride.PACKET, true, "Step by packet", "F8", ahead)
                .withIcon(Codicons.ARROW_RIGHT)
                .onToolbar());
        commands.add(step(stepper, Stride.ENGINE, true, "Step by engine step", "F11", ahead)
                .withIcon(Codicons.DEBUG_STEP_INTO)
                .onToolbar());
        commands.add(step(stepper, Stride.OPERATION, false, "Step back by operation", "Shift+F10", behind)
                .withIcon(Codicons.DEBUG_STEP_BACK)
                .onToolbar());
        commands.add(step(stepper, Stride.PACKET, false, "Step back by packet", "Shift+F8", behind)
                .withIcon(Codicons.ARROW_LEFT)
                .onToolbar());
        commands.add(step(stepper, Stride.ENGINE, false, "Step back by engine step", "Shift+F11", behind)
                .withIcon(Codicons.DEBUG_STEP_OUT)
                .onToolbar());

        for (int speed : SPEEDS) {
            commands.add(Command.of(
                            "run.speed." + speed,
                            "Play " + Words.count(speed, "event") + " a second",
                            () -> stepper.speedProperty().set(speed))
                    .in(MenuName.RUN, 10, "Speed")
                    .checkedWhen(stepper.speedProperty().isEqualTo(speed)));
        }
        commands.addControl(speedChooser(stepper, several));
        commands.addControl(stopBadge(stepper));
        addBreakpoints(workbench, any);
    }

    private static Command step(
            Stepper stepper,
            Stride stride,
            boolean forwards,
            String title,
            String key,
            ObservableValue<Boolean> enabled) {
        String id = (forwards ? "step." : "back.") + stride.name().toLowerCase(Locale.ROOT);
        return Command.of(id, title, () -> stepper.step(stride, forwards))
                .withKey(key)
                .in(MenuName.RUN, forwards ? 20 : 30)
                .enabledWhen(enabled);
    }

    private static void addBreakpoints(Workbench workbench, ObservableValue<Boolean> any) {
        Commands commands = workbench.commands();
        Breakpoints breakpoints = Breakpoints.of(workbench);
        Hits.of(workbench);
        Command why = Command.of("why", "Why?", () -> Question.of(workbench).askAboutSelection())
                .withIcon(Codicons.QUESTION)
                .withKey("F12")
                .in(MenuName.RUN, 40)
                .enabledWhen(any);
        commands.add(why);
        commands.add(Command.of("breakpoint.add", "Add a breakpoint…", breakpoints::ask)
                .withKey("Shift+F9")
                .in(MenuName.RUN, 40)
                .enabledWhen(any));
        commands.add(Command.of("breakpoint.clear", "Remove all breakpoints", breakpoints.all()::clear)
                .withKey("Shortcut+Shift+F9")
                .in(MenuName.RUN, 40)
                .enabledWhen(Bindings.isNotEmpty(breakpoints.all())));
        commands.offer(() -> {
            Moment moment = workbench.session().moment();
            var offered = new ArrayList<Command>();
            if (moment.event() != null) {
                offered.add(Command.of("why.this", why.title(), why::run));
            }
            Suggestions.forSelection(moment)
                    .forEach((title, condition) -> offered.add(
                            Command.of("breakpoint." + condition, title, () -> stopAt(workbench, condition))));
            return offered;
        });
    }

    private static void stopAt(Workbench workbench, String condition) {
        try {
            Breakpoints.of(workbench).add(Breakpoint.when(condition));
            workbench.reveal("breakpoints");
        } catch (InputException wrong) {
            workbench.notices().failure(wrong.in(condition));
        }
    }

    private static Node speedChooser(Stepper stepper, ObservableValue<Boolean> playable) {
        var chooser = new Chooser(
                "Events a second while playing",
                () -> SPEEDS.stream()
                        .map(speed -> Menus.item(
                                Words.count(speed, "event") + " a second",
                                () -> stepper.speedProperty().set(speed)))
                        .toList());
        chooser.setId("speed");
        chooser.textProperty().bind(stepper.speedProperty().map(speed -> Quantities.grouped(speed.longValue()) + "/s"));
        chooser.disableProperty().bind(playable.map(can -> !can));
        return chooser;
    }

    private static Node stopBadge(Stepper stepper) {
        Label badge = Widgets.badge("", "danger");
        badge.setMinWidth(0);
        // Any wider, and the perspectives would leave the toolbar of a laptop's screen at every stop.
        badge.setMaxWidth(130);
        badge.setGraphic(Icons.of(Codicons.CIRCLE_FILLED, "danger"));
        Widgets.tip(badge, badge::getAccessibleText);
        stepper.stopProperty().subscribe(stop -> {
            Breakpoint hit = stop == null ? null : stop.breakpoint();
            badge.setText(hit == null ? "" : hit.label());
            badge.setAccessibleText("Stopped at " + badge.getText());
            Widgets.setShown(badge, hit != null);
        });
        return badge;
    }
}
