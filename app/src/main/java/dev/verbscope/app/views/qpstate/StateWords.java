package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.debugger.Question;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.widget.Reading;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.QpState;
import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What a QP's state means, why it is in it, and the states that it passed, each a link to its step. */
final class StateWords extends VBox {
    private static final int MOST_IN_PATH = 8;

    private final Workbench workbench;

    StateWords(Workbench workbench) {
        this.workbench = workbench;
        getStyleClass().add("section");
    }

    void show(ObjectState shown, Trail found, @Nullable QpState current) {
        Value state = shown.attributes().get(Keys.STATE);
        String certainty = state == null ? "" : Reading.of(state).explanation();
        getChildren()
                .setAll(Widgets.paragraph(
                        ((current == null ? "The state is not known." : current.meaning()) + " " + certainty).strip()));
        shown.attributes()
                .text(Keys.HARDWARE_STATE)
                .ifPresent(name -> getChildren()
                        .add(Widgets.styled(
                                new HBox(Widgets.label("Hardware state", "heading"), Widgets.badge(name, "muted")),
                                "row")));
        List<Event> changes = found.changes();
        if (changes.isEmpty()) {
            return;
        }
        getChildren().addAll(Looks.reasons(changes.getLast()));
        var path = Widgets.styled(new FlowPane(), "path");
        List<Event> last = changes.subList(Math.max(0, changes.size() - MOST_IN_PATH), changes.size());
        path.getChildren()
                .add(Widgets.label(
                        last.size() < changes.size()
                                ? "…"
                                : last.getFirst().fields().text(Keys.FROM).orElse("…"),
                        "muted",
                        "small"));
        for (Event change : last) {
            Hyperlink link = Widgets.link(
                    change.fields().text(Keys.TO).orElse("?"),
                    () -> workbench.session().showEvent(change.index()));
            Widgets.tip(link, () -> "Go to " + Looks.place(found.timeline().source(), change));
            path.getChildren().addAll(Widgets.label("→", "muted", "small"), Widgets.styled(link, "small"));
        }
        path.getChildren()
                .add(Widgets.styled(
                        Widgets.link(
                                "   Why?",
                                () -> Question.of(workbench)
                                        .ask(changes.getLast().index())),
                        "small"));
        getChildren().add(path);
    }
}
