package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.widget.Standing;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;

/** A QP and its peer with their states, as buttons that switch between them. */
final class Ends extends HBox {
    private final Workbench workbench;
    private List<String> endNames = List.of();

    Ends(Workbench workbench) {
        this.workbench = workbench;
        getStyleClass().add("ends");
    }

    void show(ObjectState shown, State state) {
        List<ObjectState> both = Stream.concat(
                        Stream.of(shown), shown.attributes().link(Keys.PEER).flatMap(state::object).stream())
                .distinct()
                .sorted(Comparator.comparing(each -> each.id().toString()))
                .toList();
        List<String> names = both.stream()
                .map(each -> each.id() + " " + Standing.of(each, state) + each.equals(shown))
                .toList();
        if (names.equals(endNames)) {
            return;
        }
        endNames = names;
        getChildren().clear();
        for (ObjectState end : both) {
            Standing standing = Standing.of(end, state).orElse(new Standing("?", "muted"));
            boolean oneHost = both.size() == 2
                    && both.getFirst().id().root().equals(both.getLast().id().root());
            Button button = Widgets.button(
                    oneHost ? Looks.nameOnHost(end.id()) : Looks.name(end.id()),
                    () -> workbench.session().select(end.id()));
            button.setGraphic(Widgets.badge(standing.word(), standing.tone()));
            button.pseudoClassStateChanged(PseudoClass.getPseudoClass("chosen"), end.equals(shown));
            getChildren().add(Widgets.styled(button, "end"));
        }
    }
}
