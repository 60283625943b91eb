package dev.verbscope.app.views.context;

import dev.verbscope.app.open.Scraps;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.widget.Scroller;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.layout.Rss;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.codicons.Codicons;

/** Hashes a flow with the key and the field mask of the structure, as they are edited, and names its receive queue. */
final class RssPane extends BorderPane {
    /** The key of the published verification values. */
    private static final String COMMON_KEY =
            "6d5a56da255b0ec24167253d43a38fb0d0ca2bcbae7b30b477cb2da38030f20c6a42b73bbeac01fa";

    private final ContextModel model;
    private final ChoiceBox<Rss.Protocol> protocol =
            new ChoiceBox<>(FXCollections.observableArrayList(Rss.Protocol.values()));
    private final TextField source = new TextField("192.0.2.1:49152");
    private final TextField destination = new TextField("192.0.2.2:80");
    private final TextField queues = new TextField("8");
    private final Label result = Widgets.paragraph("", "title");
    private final Label explanation = Widgets.paragraph("", "muted");

    RssPane(ContextModel model) {
        this.model = model;
        protocol.setValue(Rss.Protocol.TCP);
        protocol.valueProperty().subscribe(this::calculate);
        var form = new GridPane(8, 6);
        addRow(form, "Protocol", protocol);
        addRow(form, "Source", source);
        addRow(form, "Destination", destination);
        addRow(form, "Receive queues", queues);
        for (TextField field : List.of(source, destination, queues)) {
            field.textProperty().subscribe((_, _) -> calculate());
            GridPane.setHgrow(field, Priority.ALWAYS);
        }
        var scroller = new Scroller(Widgets.styled(new VBox(form, result, explanation), "padded"));
        scroller.setFitToWidth(true);
        setTop(Widgets.bar(
                Widgets.label("RSS calculator", "heading"),
                Widgets.spacer(),
                Widgets.iconButton(
                        Codicons.CLOSE,
                        "Close the calculator",
                        () -> model.tool().set(null))));
        setCenter(scroller);
        setMinSize(0, 0);
        model.whileTool(this, this::calculate);
        calculate();
    }

    /** Opens the calculator on the structure in Context, or else on a new request for the user to fill in. */
    static void open(Workbench workbench) {
        ContextModel model = ContextModel.of(workbench);
        Consumer<Sheet> onSheet = sheet -> {
            if (sheet.layout().id().equals(Rss.LAYOUT)) {
                showIn(workbench);
            } else {
                openBlank(workbench);
            }
        };
        model.withSheet(onSheet, () -> openBlank(workbench));
    }

    private static void openBlank(Workbench workbench) {
        Map<String, String> overTcp = Stream.of("src_ipv4", "dst_ipv4", "src_port_tcp", "dst_port_tcp")
                .collect(Collectors.toMap(part -> "rx_hash_fields_mask." + part, _ -> "1"));
        overTcp.put("rx_hash_function", "1");
        overTcp.put("rx_hash_key", COMMON_KEY);
        workbench.open(Rss.LAYOUT, () -> Scraps.blank(Catalog.builtIn(Rss.LAYOUT), overTcp), opened -> {
            ContextModel model = ContextModel.of(opened);
            model.tool().set(new RssPane(model));
            opened.session().select(new Selection.OfStructure(Scraps.BLANK, "", "rx_hash_key"));
        });
    }

    private static void showIn(Workbench workbench) {
        ContextModel model = ContextModel.of(workbench);
        model.tool().set(new RssPane(model));
        workbench.reveal("context");
    }

    private static void addRow(GridPane form, String name, Control control) {
        Label label = Widgets.label(name);
        label.setMinWidth(USE_PREF_SIZE);
        label.setLabelFor(control);
        control.setAccessibleText(name);
        form.addRow(form.getRowCount(), label, control);
    }

    private void calculate() {
        model.sheet().ifPresent(sheet -> {
            try {
                Rss.Flow flow = Rss.Flow.parse(protocol.getValue(), source.getText(), destination.getText());
                Rss.Result steered = Rss.steer(
                        sheet.decoded(), flow, Math.clamp(Literals.number(queues.getText()), 0, Integer.MAX_VALUE));
                result.setText("Hash 0x" + HexFormat.of().toHexDigits(steered.hash()) + ", queue " + steered.queue());
                explanation.setText(steered.explanation()
                        + " To try another key or mask, edit rx_hash_key or rx_hash_fields_mask.");
            } catch (InputException e) {
                result.setText("No result");
                explanation.setText(e.reason());
            }
        });
    }
}
