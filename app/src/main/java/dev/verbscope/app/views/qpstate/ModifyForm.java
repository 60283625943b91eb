package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.debugger.Acting;
import dev.verbscope.app.debugger.DebuggerSheet;
import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.widget.Scroller;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transition;
import dev.verbscope.model.verbs.Transitions;
import dev.verbscope.model.verbs.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Asks for a modify call: the state, the mask and values. It says beforehand whether the call will be refused. */
final class ModifyForm extends VBox {
    private final QpType type;
    private final QpState from;
    private final ComboBox<QpState> target = new ComboBox<>(FXCollections.observableArrayList(QpState.values()));
    private final Map<QpAttribute, CheckBox> bits = new EnumMap<>(QpAttribute.class);
    private final Map<QpAttribute, Label> roles = new EnumMap<>(QpAttribute.class);
    private final Map<QpField, TextField> values = new EnumMap<>(QpField.class);
    private final Map<QpAttribute, List<Node>> rows = new EnumMap<>(QpAttribute.class);
    private final GridPane grid = Widgets.styled(new GridPane(), "form");
    private final Label verdict = Widgets.paragraph("");

    private ModifyForm(QpType type, QpState from, QpState to) {
        super(10);
        this.type = type;
        this.from = from;

        int offered = Transitions.of(type).stream()
                .mapToInt(edge -> edge.required() | edge.optional())
                .reduce(0, (a, b) -> a | b);
        for (QpAttribute attribute : Flag.of(QpAttribute.class, offered & ~QpAttribute.ALT_PATH.bit())) {
            addRow(attribute);
        }
        target.setId("target");
        target.setAccessibleText("State to move to");
        target.setValue(to);
        target.valueProperty().subscribe(this::tickRequired);
        verdict.setId("verdict");
        verdict.setPrefSize(440, 56);
        var scroll = new Scroller(grid);
        scroll.setPrefViewportHeight(330);
        scroll.setFitToWidth(true);
        getChildren()
                .addAll(Widgets.styled(new HBox(new Label("From " + from + " to"), target), "row"), scroll, verdict);
        DebuggerSheet.dressed(this);
    }

    static void ask(Workbench workbench, ObjectState qp, QpType type, QpState to) {
        var form = new ModifyForm(type, Edge.state(qp.attributes(), Keys.STATE).orElse(QpState.RESET), to);
        if (workbench.dialogs().form("Modify " + Looks.name(qp.id()), form, "Modify")) {
            Acting.of(workbench).on(qp.id(), form.keys());
        }
    }

    private void addRow(QpAttribute attribute) {
        var bit = Widgets.styled(new CheckBox(attribute.name()), "mono");
        bit.setId(attribute.name());
        bit.setMnemonicParsing(false);
        bit.selectedProperty().subscribe(this::judge);
        Widgets.tip(bit, () -> Looks.sentence(attribute.meaning()));
        Label role = Widgets.whole(Widgets.label("", "small", "muted"));
        role.setPrefWidth(56);
        bits.put(attribute, bit);
        roles.put(attribute, role);
        var row = new ArrayList<Node>(List.of(bit, role));
        rows.put(attribute, row);
        List<QpField> fields = Arrays.stream(QpField.values())
                .filter(field -> field.attribute() == attribute)
                .toList();
        if (fields.size() == 1) {
            var value = new TextField();
            value.setId(fields.getFirst().key());
            value.setPromptText("as in the setup");
            value.setAccessibleText(fields.getFirst().key());
            value.textProperty().subscribe((_, typed) -> bit.setSelected(bit.isSelected() || !typed.isBlank()));
            values.put(fields.getFirst(), value);
            row.add(value);
        }
    }

    private void tickRequired(QpState to) {
        Transition edge = Transitions.find(type, from, to).orElse(new Transition(from, to, 0, 0));
        bits.forEach((attribute, bit) -> bit.setSelected(attribute.in(edge.required())));
        roles.forEach((attribute, role) -> role.setText(
                attribute.in(edge.required()) ? "required" : attribute.in(edge.optional()) ? "allowed" : ""));
        grid.getChildren().clear();
        rows.keySet().stream()
                .sorted(Comparator.comparingInt(
                        each -> each.in(edge.required()) ? 0 : each.in(edge.optional()) ? 1 : 2))
                .forEach(each -> grid.addRow(
                        grid.getRowCount(),
                        Objects.requireNonNull(rows.get(each)).toArray(Node[]::new)));
        judge();
    }

    private int mask() {
        return QpAttribute.STATE.bit()
                | Flag.mask(bits.entrySet().stream()
                        .filter(each -> each.getValue().isSelected())
                        .map(Map.Entry::getKey)
                        .toList());
    }

    private void judge() {
        Verdict found = Transitions.check(type, from, target.getValue(), mask());
        verdict.setText((found.allowed() ? "" : "This will fail with EINVAL. ") + Looks.sentence(found.explanation()));
        verdict.getStyleClass().setAll("label", "callout", found.allowed() ? "success" : "danger");
    }

    private String keys() {
        String given = values.entrySet().stream()
                .filter(each -> each.getKey().setBy(mask())
                        && !each.getValue().getText().isBlank())
                .map(each -> each.getKey().key() + ": "
                        + spelled(each.getKey(), each.getValue().getText().strip()))
                .collect(Collectors.joining(", "));
        return "op: modify_qp, state: " + target.getValue() + ", mask: " + Flag.names(QpAttribute.class, mask())
                + (given.isEmpty() ? "" : ", attrs: {" + given + "}");
    }

    private static String spelled(QpField field, String typed) {
        return field == QpField.QP_ACCESS_FLAGS
                ? Pattern.compile("[ ,|]+")
                        .splitAsStream(typed)
                        .map(Acting::quoted)
                        .toList()
                        .toString()
                : Acting.quoted(typed);
    }
}
