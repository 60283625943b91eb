package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.widget.Widgets;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Locale;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Offers the edits that an earlier editor left unsaved. */
public final class Recovery {
    private Recovery() {}

    /** Puts a banner above an editor, if there is a draft of its scenario. */
    public static void offerAbove(Workbench workbench, BorderPane editor) {
        Script script = Script.of(workbench);
        Drafts drafts = Drafts.of(workbench);
        String origin = script.origin();
        String text = script.text();
        workbench
                .tasks()
                .run(
                        "",
                        _ -> drafts.left().stream()
                                .filter(each -> each.origin().equals(origin)
                                        && !each.text().equals(text))
                                .findFirst(),
                        found -> found.ifPresent(
                                draft -> editor.setTop(banner(script, draft, () -> editor.setTop(null)))));
    }

    private static Node banner(Script script, Drafts.Draft draft, Runnable remove) {
        Hyperlink restore = Widgets.link("Restore", () -> {
            remove.run();
            script.restore(draft);
        });
        Hyperlink discard = Widgets.link("Discard", () -> {
            remove.run();
            Drafts.discard(draft);
        });
        Label message = Widgets.label("Unsaved edits from " + when(draft));
        return Widgets.styled(
                new HBox(message, Widgets.spacer(), Widgets.whole(restore), Widgets.whole(discard)),
                "callout",
                "warning",
                "row");
    }

    /** When a draft was written, as people say it. */
    private static String when(Drafts.Draft draft) {
        return DateTimeFormatter.ofPattern("d MMM, HH:mm", Locale.ENGLISH)
                .withZone(ZoneId.systemDefault())
                .format(draft.written());
    }

    /** Lists every draft, to be opened or discarded. */
    static void chooseAmongAll(Workbench workbench) {
        Drafts drafts = Drafts.of(workbench);
        workbench.tasks().run("", _ -> drafts.left(), left -> {
            if (left.isEmpty()) {
                workbench.notices().info("There are no unsaved edits.");
                return;
            }
            var remaining = new ArrayList<>(left);
            var list = new ListView<>(FXCollections.observableArrayList(left.stream()
                    .map(each -> when(each) + "   " + each.origin())
                    .toList()));
            list.getSelectionModel().selectFirst();
            list.setPrefSize(520, 200);
            list.setAccessibleText("Unsaved edits");
            Button discard = Widgets.button("Discard these edits", () -> {
                int chosen = list.getSelectionModel().getSelectedIndex();
                Drafts.discard(remaining.remove(chosen));
                list.getItems().remove(chosen);
            });
            discard.disableProperty()
                    .bind(list.getSelectionModel().selectedItemProperty().isNull());
            if (workbench.dialogs().form("Recover unsaved edits", new VBox(8, list, discard), "Open")
                    && !discard.isDisabled()) {
                open(workbench, remaining.get(list.getSelectionModel().getSelectedIndex()));
            }
        });
    }

    /** The draft opens as an edit of a blank scenario, so it stays unsaved and its first file stays as it is. */
    private static void open(Workbench workbench, Drafts.Draft draft) {
        Simulations.open(
                workbench,
                draft.origin().replaceFirst(".*[/\\\\]", ""),
                ScenarioMenu.TEMPLATE,
                opened -> Script.of(opened).restore(draft));
    }
}
