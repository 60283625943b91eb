package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transition;
import dev.verbscope.model.verbs.Transitions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Words under the diagram: why a call was refused, and what an edge requires and allows. */
final class EdgeCard {
    private EdgeCard() {}

    /** Says exactly what was wrong with a call. */
    static Node refusal(Event event, QpType type) {
        Values fields = event.fields();
        String errno = fields.text(Keys.ERRNO).map(name -> " with " + name).orElse("");
        Optional<Edge> edge = Edge.of(event);
        var card = Widgets.styled(new VBox(), "callout", "danger", "refusal");
        card.getChildren()
                .add(Widgets.paragraph(edge.map(Edge::toString).orElse("The call") + " was refused" + errno, "strong"));
        List<String> missing = words(fields, Keys.MISSING);
        List<String> notAllowed = words(fields, Keys.NOT_ALLOWED);
        if (!missing.isEmpty() || !notAllowed.isEmpty()) {
            missing.forEach(name -> card.getChildren().add(fault("Missing", name, meaning(name))));
            notAllowed.forEach(name -> card.getChildren()
                    .add(fault(
                            "Not allowed",
                            name,
                            edge.map(own -> belongsTo(type, own, name)).orElse(""))));
        } else if (fields.get(Keys.REASON) != null) {
            card.getChildren()
                    .add(Widgets.paragraph(
                            Looks.sentence(fields.text(Keys.REASON).orElse(""))));
        } else {
            card.getChildren()
                    .add(Widgets.paragraph(edge.map(own -> Transitions.check(type, own.from(), own.to(), 0))
                            .filter(verdict -> !verdict.exists())
                            .map(verdict -> Looks.sentence(verdict.explanation()))
                            .orElse("The state machine allows this call, so the driver refused one of its values.")));
        }
        card.getChildren().addAll(Looks.caveats(event));
        return card;
    }

    private static List<String> words(Values fields, String key) {
        return fields.text(key).stream()
                .flatMap(text -> Pattern.compile(" +").splitAsStream(text))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static Node fault(String kind, String name, String explanation) {
        Label why = Widgets.label(explanation, "muted");
        Widgets.tip(why, () -> explanation);
        var line = new HBox(
                6,
                Widgets.whole(Widgets.label(kind, "danger", "strong")),
                Widgets.whole(Widgets.label(name, "mono", "strong")),
                why);
        line.setAlignment(Pos.BASELINE_LEFT);
        return line;
    }

    private static Optional<QpAttribute> attribute(String name) {
        return Arrays.stream(QpAttribute.values())
                .filter(each -> each.name().equals(name))
                .findFirst();
    }

    private static String meaning(String name) {
        return attribute(name).map(QpAttribute::meaning).orElse("");
    }

    /** Where an attribute should have been given. */
    private static String belongsTo(QpType type, Edge tried, String name) {
        return attribute(name)
                .map(attribute -> Transitions.of(type).stream()
                        .filter(each -> attribute.in(each.required() | each.optional()))
                        .min(Comparator.comparing(each -> !attribute.in(each.required())))
                        .map(each -> "it belongs to " + new Edge(each.from(), each.to()))
                        .orElse("no transition of " + type + " takes it, so neither does " + tried))
                .orElse("");
    }

    /** An edge's attributes, with the values that the QP has now. */
    static List<Node> attributes(Edge edge, QpType type, Values values) {
        Optional<Transition> found = Transitions.find(type, edge.from(), edge.to());
        if (found.isEmpty()) {
            return List.of(Widgets.paragraph(
                    edge.to() == QpState.SQE
                            ? "No call makes this move. An unreliable QP makes it by itself when a send fails."
                            : "No single call makes this move on " + type + ".",
                    "muted"));
        }
        Transition transition = found.get();
        if (transition.required() == 0 && transition.optional() == 0) {
            return List.of(Widgets.paragraph(
                    "Takes STATE and nothing else."
                            + (edge.to() == QpState.ERR
                                    ? " A QP also makes this move by itself, on a fatal error."
                                    : ""),
                    "muted"));
        }
        return Stream.of(
                        chips("Requires", transition.requiredAttributes(), values, "required"),
                        chips("Allows", transition.optionalAttributes(), values, "optional"))
                .filter(row -> row.getChildren().size() > 1)
                .map(Node.class::cast)
                .toList();
    }

    private static FlowPane chips(String title, List<QpAttribute> attributes, Values values, String style) {
        var chips = Widgets.styled(new FlowPane(Widgets.label(title, "muted", "small")), "chips");
        for (QpAttribute attribute : attributes) {
            Label chip = Widgets.label(attribute.name(), "chip", style);
            String now = Arrays.stream(QpField.values())
                    .filter(field -> field.attribute() == attribute)
                    .flatMap(field ->
                            values.text(field.key()).map(value -> "\n" + field.key() + " is now " + value).stream())
                    .collect(Collectors.joining());
            chip.setAccessibleHelp(Looks.sentence(attribute.meaning()) + now);
            Widgets.tip(chip, chip::getAccessibleHelp);
            chips.getChildren().add(chip);
        }
        return chips;
    }
}
