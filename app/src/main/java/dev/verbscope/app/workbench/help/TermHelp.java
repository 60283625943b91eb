package dev.verbscope.app.workbench.help;

import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.event.EventHandler;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Cell;
import javafx.scene.control.Labeled;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Explains the words at a place in the window, on a card beside it. */
public final class TermHelp {
    private static final int MOST_TERMS = 4;
    private static final double GAP = 16;

    private TermHelp() {}

    /**
     * Shows the card among the window's layers, until the next click or key.
     *
     * @param node what is under the pointer, or has the focus
     * @param view the view that holds it, which is explained if no term is found
     */
    public static void show(Pane layers, Node node, Point2D onScreen, Optional<ViewType> view) {
        List<Glossary.Entry> entries = Stream.concat(ownWords(node).stream(), termsAt(node, onScreen).stream())
                .toList();
        if (entries.isEmpty()) {
            entries = List.of(view.map(type -> new Glossary.Entry(type.title(), type.help()))
                    .orElse(new Glossary.Entry("Help", "Point at a term, such as PSN or RTS, and press F1.")));
        }
        VBox content = Widgets.styled(new VBox(), "padded", "floating", "term-help");
        layers.getChildren().removeAll(layers.lookupAll(".term-help"));
        entries.stream()
                .limit(MOST_TERMS)
                .forEach(entry -> content.getChildren()
                        .add(new VBox(2, Widgets.label(entry.term(), "strong"), Widgets.paragraph(entry.meaning()))));
        content.setManaged(false);
        layers.getChildren().add(content);
        content.applyCss();
        double width = Math.min(380 * Appearance.zoom().get(), layers.getWidth());
        double height = content.prefHeight(width);
        Point2D at = layers.screenToLocal(onScreen);
        double below = at.getY() + GAP;
        content.resizeRelocate(
                Math.rint(Math.clamp(at.getX() - GAP, 0, layers.getWidth() - width)),
                Math.rint(below + height < layers.getHeight() ? below : Math.max(0, at.getY() - GAP - height)),
                width,
                height);
        layers.addEventFilter(InputEvent.ANY, new EventHandler<>() {
            @Override
            public void handle(InputEvent input) {
                if (input.getEventType() == MouseEvent.MOUSE_PRESSED || input.getEventType() == KeyEvent.KEY_PRESSED) {
                    layers.getChildren().remove(content);
                    layers.removeEventFilter(InputEvent.ANY, this);
                }
            }
        });
    }

    /** What a control's tip says of it under its name, as a field's or a counter's does. */
    private static Optional<Glossary.Entry> ownWords(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent)
                .flatMap(each -> each instanceof Cell<?> cell ? Stream.ofNullable(cell.getTooltip()) : Stream.empty())
                .findFirst()
                .map(tip -> tip.getText().split("\n", 2))
                .filter(parts -> parts.length == 2 && Glossary.find(parts[0]).isEmpty())
                .map(parts -> new Glossary.Entry(parts[0], parts[1]));
    }

    /** The terms of the text at a point; if it has none, those of its table row. */
    static List<Glossary.Entry> termsAt(Node node, Point2D onScreen) {
        if (node instanceof Text text) {
            int near = text.hitTest(text.screenToLocal(onScreen)).getCharIndex();
            List<Glossary.Entry> found = Glossary.in(text.getText(), near);
            if (!found.isEmpty()) {
                return found;
            }
        }
        for (Node each = node; each != null; each = each.getParent()) {
            List<Glossary.Entry> found = Glossary.in(wordsOf(each, onScreen), 0);
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private static String wordsOf(Node node, Point2D onScreen) {
        if (node instanceof DrawingPane pane) {
            return pane.textNear(pane.screenToLocal(onScreen));
        } else if (node instanceof Labeled || node instanceof TextFlow) {
            return allText(node).collect(Collectors.joining(" "));
        }
        return "";
    }

    private static Stream<String> allText(Node node) {
        return switch (node) {
            case Labeled labeled
            when labeled.getText() != null && !labeled.getText().isEmpty() -> Stream.of(labeled.getText());
            case Text text -> Stream.of(text.getText());
            case Parent parent -> parent.getChildrenUnmodifiable().stream().flatMap(TermHelp::allText);
            default -> Stream.empty();
        };
    }

    /** What help is about when the pointer is nowhere: the focused control, or its selected row. */
    public static Node subjectOf(Node focused) {
        return Objects.requireNonNullElse(focused.lookup(".indexed-cell:selected"), focused);
    }
}
