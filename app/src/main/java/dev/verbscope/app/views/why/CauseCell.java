package dev.verbscope.app.views.why;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import javafx.geometry.Pos;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;

/** One link of the chain: an icon on a rail that joins it to its neighbours, and what happened. */
final class CauseCell extends ListCell<Event> {
    private final Source source;

    CauseCell(Source source) {
        this.source = source;
        // So that the text wraps at the list's width, and no scroll bar appears.
        setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Event event, boolean empty) {
        super.updateItem(event, empty);
        if (empty || event == null) {
            setGraphic(null);
            setAccessibleText(null);
            return;
        }
        Region above = Widgets.styled(new Region(), "rail", "above");
        Region below = Widgets.styled(new Region(), "rail");
        above.setVisible(getIndex() > 0);
        below.setVisible(getIndex() < getListView().getItems().size() - 1);
        VBox.setVgrow(below, Priority.ALWAYS);
        var rail = new VBox(above, Icons.of(Looks.symbol(event), Icons.style(event.severity())), below);
        rail.setAlignment(Pos.TOP_CENTER);

        ObjectId subject = event.subject();
        Text summary = Widgets.styled(new Text(event.summary()), "summary");
        if (event.severity().atLeast(Severity.WARNING)) {
            Widgets.styled(summary, Icons.style(event.severity()));
        }
        String place = (subject == null ? "" : Looks.name(subject) + " · ") + Looks.place(source, event);
        // It goes to the next line as a whole.
        Text where = Widgets.styled(new Text(place.replace(' ', '\u00a0')), "place");
        var words = Widgets.styled(new VBox(new TextFlow(summary, new Text("   "), where)), "words");
        words.getChildren().addAll(Looks.reasons(event));
        HBox.setHgrow(words, Priority.ALWAYS);
        setGraphic(Widgets.styled(new HBox(rail, words), "cause"));
        setAccessibleText(event.summary() + ", " + place);
    }

    @Override
    protected double computePrefHeight(double width) {
        return getGraphic() == null
                ? super.computePrefHeight(width)
                : getGraphic().prefHeight(room());
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (getGraphic() != null) {
            getGraphic().resizeRelocate(snappedLeftInset(), 0, room(), getHeight());
        }
    }

    private double room() {
        return Math.max(60, getListView().getWidth() - snappedLeftInset() - snappedRightInset() - 12);
    }
}
