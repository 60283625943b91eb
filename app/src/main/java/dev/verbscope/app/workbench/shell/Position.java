package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.session.Clock;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Says what kind of source this is, where its cursor stands, and whether that is the present or the past. */
final class Position extends HBox {
    private final Label origin = Widgets.badge("", "muted");
    private final Label step = Widgets.label("");
    private final Label summary = Widgets.label("", "muted");
    private final Hyperlink present;
    private String notes = "";

    Position(Runnable follow) {
        present = Widgets.link("Back to the present", follow);
        present.setMinWidth(USE_PREF_SIZE);
        getStyleClass().add("position");
        HBox.setHgrow(this, Priority.ALWAYS);
        setMinWidth(0);
        // Its text changes at every step, and must not make the window lay itself out afresh.
        setPrefWidth(0);
        step.setMinWidth(USE_PREF_SIZE);
        summary.setMinWidth(0);
        Widgets.tip(origin, () -> notes);
        Widgets.tip(summary, () -> summary.isTextTruncated() ? summary.getText() : "");
        getChildren().addAll(origin, present, step, summary);
    }

    void show(Session session, Moment moment) {
        Source source = moment.timeline().source();
        boolean watching = moment.status().phase() == Status.Phase.FOLLOWING;
        boolean now = watching && session.followingProperty().get();
        Widgets.setShown(present, watching && !now);
        boolean lost = now
                && moment.state().children(null, ObjectKind.HOST).stream()
                        .anyMatch(host -> moment.state().staleness(host).isPresent());
        origin.setText(originOf(source, watching, now) + (lost ? " · CONNECTION LOST" : ""));
        String tone = now && !lost
                ? "success"
                : watching ? "warning" : source.origin() == Origin.SIMULATED ? "accent" : "muted";
        if (!origin.getStyleClass().contains(tone)) {
            origin.getStyleClass().setAll("label", "badge", tone);
        }
        notes = String.join("\n", source.notes());
        Event event = moment.event();
        if (event == null) {
            step.setText("No events");
            summary.setText("");
            return;
        }
        String time = Clock.of(source, event);
        String total = session.futureHiddenProperty().get() ? "" : " of " + Quantities.grouped(moment.end());
        step.setText("Step " + Quantities.grouped(event.index() + 1) + total + (time.isEmpty() ? "" : "  ·  " + time));
        summary.setText(event.summary().replace('\n', ' '));
    }

    private static String originOf(Source source, boolean watching, boolean now) {
        String origin = switch (source.origin()) {
            case SIMULATED -> "SIMULATED";
            case LIVE -> watching ? "LIVE" : "MEASURED";
            case CAPTURE -> "CAPTURE";
            case TEXT -> "FROM TEXT";
        };
        String tense = watching ? (now ? "" : " · IN THE PAST") : source.recorded() ? " · RECORDED" : "";
        return origin + tense;
    }
}
