package dev.verbscope.app.workbench.command;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;

/** The commands of one source. They are offered only while its tab is in front. */
public final class Commands {
    private final ObservableList<Command> all = FXCollections.observableArrayList();
    private final ObservableList<Node> controls = FXCollections.observableArrayList();
    private final List<Supplier<List<Command>>> offers = new ArrayList<>();

    /** Adds a command, in place of any that has its id. */
    public Command add(Command command) {
        all.removeIf(each -> each.id().equals(command.id()));
        all.add(command);
        return command;
    }

    /** Puts a control of its own, such as a chooser, on the toolbar after the buttons. */
    public void addControl(Node control) {
        controls.add(control);
    }

    /** Adds commands that depend on the selection. They are asked for whenever a context menu or the palette opens. */
    public void offer(Supplier<List<Command>> forSelection) {
        offers.add(forSelection);
    }

    /** What can be done with the selection now, for a view's context menu. */
    public List<Command> forSelection() {
        return offers.stream().flatMap(offer -> offer.get().stream()).toList();
    }

    public Optional<Command> find(String id) {
        return all.stream().filter(command -> command.id().equals(id)).findFirst();
    }

    /** Runs another feature's command, if there is one of this id. */
    public void run(String id) {
        find(id).ifPresent(Command::run);
    }

    public ObservableList<Command> all() {
        return all;
    }

    public ObservableList<Node> controls() {
        return controls;
    }

    /**
     * Runs commands on their keys. Function keys are taken before any control sees them, since menu bars and split
     * panes have uses of their own for some; every other key goes to the focused control first.
     */
    public static void bindKeys(Scene scene, Supplier<List<Command>> commands) {
        EventHandler<KeyEvent> dispatch = key -> commands.get().stream()
                .filter(command -> command.keys().stream().anyMatch(each -> each.match(key)))
                .max(Comparator.comparing(command -> command.enabled().getValue()))
                .ifPresent(command -> {
                    key.consume();
                    command.run();
                });
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode().isFunctionKey()) {
                dispatch.handle(key);
            }
        });
        scene.addEventHandler(KeyEvent.KEY_PRESSED, dispatch);
    }
}
