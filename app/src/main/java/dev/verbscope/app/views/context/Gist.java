package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Role;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import org.jspecify.annotations.Nullable;

/** What a reader looks for first in a QP's context, in verbs' words, whatever the driver calls it. A click finds the field. */
final class Gist extends FlowPane {
    private static final List<Map.Entry<Role, String>> TITLES = List.of(
            Map.entry(Role.STATE, "State"),
            Map.entry(Role.QP_TYPE, "Type"),
            Map.entry(Role.QPN, "QP"),
            Map.entry(Role.LOCAL_IP, "From"),
            Map.entry(Role.DEST_IP, "To"),
            Map.entry(Role.DEST_QPN, "Dest QP"),
            Map.entry(Role.SQ_PSN, "Next PSN"),
            Map.entry(Role.RQ_PSN, "Expected PSN"),
            Map.entry(Role.PATH_MTU, "MTU"),
            Map.entry(Role.TIMEOUT, "ACK timeout"));

    /** Queue sizes have no role, so they are found by the keys of their meanings. */
    private static final List<Map.Entry<String, String>> SIZES =
            List.of(Map.entry("sq_quanta", "SQ"), Map.entry("rq_quanta", "RQ"));

    private record Item(String title, String field, String text) {}

    private final ContextModel model;
    private List<Item> items = List.of();

    Gist(ContextModel model) {
        this.model = model;
        getStyleClass().add("gist");
        managedProperty().bind(visibleProperty());
    }

    /** Shows nothing where the room is needed for the fields. */
    void show(@Nullable Sheet sheet, boolean roomy) {
        List<Item> next = sheet == null || !roomy || sheet.layout().kind() != Layout.Kind.QP_CONTEXT
                ? List.of()
                : items(sheet.decoded());
        setVisible(!next.isEmpty());
        if (!next.stream()
                .map(Item::field)
                .toList()
                .equals(items.stream().map(Item::field).toList())) {
            getChildren().setAll(next.stream().map(this::chip).toList());
        }
        items = next;
        for (int i = 0; i < next.size(); i++) {
            var chip = (Button) getChildren().get(i);
            chip.setText(next.get(i).text);
            chip.setAccessibleText(next.get(i).title + " " + next.get(i).text);
        }
    }

    private static List<Item> items(Decoded decoded) {
        Stream<Item> roles = TITLES.stream()
                .flatMap(title -> decoded.find(title.getKey()).stream()
                        .map(value -> new Item(title.getValue(), value.name(), spell(title.getKey(), value))));
        Stream<Item> sizes = SIZES.stream()
                .flatMap(size -> decoded.find(size.getKey()).stream()
                        .filter(value -> value.meaning() != null)
                        .map(value -> new Item(size.getValue(), value.name(), value.text())));
        return Stream.concat(roles, sizes).toList();
    }

    private static String spell(Role role, FieldValue value) {
        boolean hex = role == Role.QPN || role == Role.DEST_QPN || value.text().isEmpty();
        return hex && value.raw().isPresent() ? value.rawText() : value.text();
    }

    private Button chip(Item item) {
        Button chip = Widgets.button("", () -> model.pickFields(List.of(item.field)));
        chip.setGraphic(Widgets.label(item.title, "small", "muted"));
        return chip;
    }
}
