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
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import javafx.stage.Window;
import javafx.util.Duration;
import org.controlsfx.control.PopOver;

/** Explains the words at a place in the window, in a bubble that points there. */
public final class TermHelp {
    private static final int MOST_TERMS = 4;

    private TermHelp() {}

    /**
     * Shows the bubble until the next click or Escape.
     *
     * @param node what is under the pointer, or has the focus
     * @param view the view that holds it, which is explained if no term is found
     */
    public static void show(Node node, Point2D onScreen, Optional<ViewType> view) {
        List<Glossary.Entry> entries = termsAt(node, onScreen);
        if (entries.isEmpty()) {
            entries = List.of(view.map(type -> new Glossary.Entry(type.title(), type.help()))
                    .orElse(new Glossary.Entry("Help", "Point at a term, such as PSN or RTS, and press F1.")));
        }
        VBox content = Widgets.styled(new VBox(), "padded");
        content.setPrefWidth(380 * Appearance.zoom().get());
        entries.stream()
                .limit(MOST_TERMS)
                .forEach(entry -> content.getChildren()
                        .add(new VBox(2, Widgets.label(entry.term(), "strong"), Widgets.paragraph(entry.meaning()))));
        var bubble = new PopOver(content);
        bubble.setDetachable(false);
        bubble.setAnimated(false);
        bubble.setArrowSize(7);
        bubble.setArrowLocation(arrowFor(node.getScene().getWindow(), onScreen));
        bubble.getRoot().getStylesheets().addAll(node.getScene().getStylesheets());
        bubble.getRoot().setStyle(node.getScene().getRoot().getStyle());
        bubble.show(node.getScene().getRoot(), onScreen.getX(), onScreen.getY(), Duration.ONE);
    }

    private static PopOver.ArrowLocation arrowFor(Window window, Point2D point) {
        boolean left = point.getX() < window.getX() + window.getWidth() / 2;
        if (point.getY() < window.getY() + window.getHeight() / 2) {
            return left ? PopOver.ArrowLocation.TOP_LEFT : PopOver.ArrowLocation.TOP_RIGHT;
        }
        return left ? PopOver.ArrowLocation.BOTTOM_LEFT : PopOver.ArrowLocation.BOTTOM_RIGHT;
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
