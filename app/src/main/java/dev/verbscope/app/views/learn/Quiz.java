package dev.verbscope.app.views.learn;

import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.lesson.Lesson;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/**
 * A page's question with its choices and, once it is answered, the verdict.
 *
 * @param given the position of the learner's choice, or {@link #NO_CHOICE}; null while the question is open
 */
record Quiz(Lesson.Prediction question, @Nullable Integer given, IntConsumer answer) {
    /** The answer was shown without anyone having chosen. */
    static final int NO_CHOICE = -1;

    /** {@code bornOut} is whether this run does what the answer says. */
    List<Node> nodes(boolean bornOut) {
        var choices = Widgets.styled(new VBox(), "choices");
        for (int i = 0; i < question.choices().size(); i++) {
            choices.getChildren().add(choice(i));
        }
        var nodes = new ArrayList<Node>(
                List.of(Widgets.badge("Predict", "accent"), Prose.of(question.question()), choices));
        if (given != null) {
            nodes.add(
                    bornOut
                            ? verdict(given)
                            : Widgets.paragraph(
                                    "This run goes otherwise than the lesson expects: the engine or the scenario has been changed, or the question's proof is wrong.",
                                    "callout",
                                    "warning"));
        }
        return nodes;
    }

    private Button choice(int position) {
        Button button = Widgets.styled(
                Widgets.button(question.choices().get(position).replace("`", ""), () -> answer.accept(position)),
                "choice");
        button.setId("choice-" + (position + 1));
        button.setGraphic(Widgets.label(Integer.toString(position + 1), "number"));
        button.setWrapText(true);
        button.setMinHeight(Region.USE_PREF_SIZE);
        if (given != null) {
            boolean right = position == question.answer();
            button.setMouseTransparent(true);
            button.setFocusTraversable(false);
            button.getStyleClass().add(right ? "right" : position == given ? "wrong" : "passed");
            if (right || position == given) {
                button.setGraphic(right ? Icons.of(Codicons.CHECK, "success") : Icons.of(Codicons.CLOSE, "danger"));
                button.setAccessibleText((right ? "Right: " : "Wrong: ") + button.getText());
            }
        }
        return button;
    }

    private Node verdict(int chosen) {
        boolean wrong = chosen != question.answer() && chosen != NO_CHOICE;
        String judgement = wrong ? "Not quite. " : chosen == NO_CHOICE ? "" : "Right. ";
        return Widgets.styled(
                Prose.of(judgement + question.because()), "callout", "verdict", wrong ? "warning" : "success");
    }
}
