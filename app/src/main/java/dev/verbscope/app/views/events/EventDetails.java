package dev.verbscope.app.views.events;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.widget.ValuesTable;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** All that is known of the event at the cursor. */
final class EventDetails extends VBox {
    private final Label summary = Widgets.label("", "strong");
    private final Label remark = Widgets.label("", "callout", "small");
    private final ValuesTable fields;
    private final Hyperlink cause;
    private long causeIndex;

    EventDetails(Session session) {
        fields = new ValuesTable("Fields of the event", session::select);
        cause = Widgets.styled(Widgets.link("", () -> session.showEvent(causeIndex)), "small");
        summary.setWrapText(true);
        remark.setWrapText(true);
        Widgets.tip(remark, remark::getText);
        var head = new VBox(2, summary, cause);
        head.setPadding(new Insets(7, 7, 4, 7));
        fields.setPrefHeight(0);
        setVgrow(fields, Priority.ALWAYS);
        setMinSize(0, 0);
        getStyleClass().add("event-details");
        getChildren().addAll(head, remark, fields);
    }

    void show(@Nullable Event event) {
        Values values = event == null ? Values.NONE : event.fields();
        summary.setText(event == null ? "No event" : event.summary());
        causeIndex = event == null ? Event.NO_CAUSE : event.cause();
        cause.setText("Caused by step " + Quantities.grouped(causeIndex + 1));
        Widgets.setShown(cause, causeIndex != Event.NO_CAUSE);
        remark.setText(Stream.ofNullable(event)
                .flatMap(each -> Looks.caveats(each).stream())
                .map(Label::getText)
                .collect(Collectors.joining("\n")));
        Widgets.setShown(remark, !remark.getText().isEmpty());
        Values.Builder rows = Values.builder();
        if (event != null) {
            rows.put("kind", event.kind().name().toLowerCase(Locale.ROOT));
            if (event.line() > 0) {
                rows.put("line", Value.number(event.line()));
            }
        }
        fields.show(rows.putAll(values).build(), Values.NONE);
    }
}
