package dev.verbscope.app.views.breakpoints;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.condition.Condition;
import dev.verbscope.model.timeline.condition.ConditionException;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Takes a condition or a watch on Enter. It completes names on Tab, and keeps a wrong text with its cause beneath. */
final class ExpressionField extends VBox {
    private static final Pattern LAST_WORD = Pattern.compile("[\\w.]+$");
    private static final int MOST_OFFERS = 8;

    private final TextField field = new TextField();
    private final Label hint = Widgets.paragraph("", "small", "footnote");
    private final Workbench workbench;
    private final Latest lookUps;
    private NavigableSet<String> vocabulary = new TreeSet<>();

    /** {@code accept} throws {@link ConditionException} to refuse the text. */
    ExpressionField(Workbench workbench, String id, String prompt, Consumer<String> accept, Node... beside) {
        this.workbench = workbench;
        lookUps = workbench.tasks().latest();
        field.setId(id);
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        HBox.setHgrow(field, Priority.ALWAYS);
        field.setOnAction(_ -> submit(accept));
        field.textProperty().subscribe(this::offer);
        field.focusedProperty().subscribe((_, focused) -> {
            if (focused) {
                learnNames();
            }
        });
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB && !key.isShiftDown() && complete()) {
                key.consume();
            }
        });
        HBox bar = Widgets.bar(field);
        bar.getChildren().addAll(beside);
        getChildren().addAll(bar, hint);
        say("", "muted");
    }

    void edit(String text) {
        field.setText(text);
        focus();
    }

    void focus() {
        field.requestFocus();
        field.end();
    }

    private void submit(Consumer<String> accept) {
        if (field.getText().isBlank()) {
            return;
        }
        try {
            accept.accept(field.getText());
            field.clear();
        } catch (ConditionException wrong) {
            field.positionCaret(wrong.position());
            say(wrong.reason(), "danger");
        }
    }

    private void learnNames() {
        State state = workbench.session().moment().state();
        lookUps.request(_ -> Condition.vocabulary(state), names -> vocabulary = names);
    }

    private String lastWord() {
        Matcher word = LAST_WORD.matcher(field.getText());
        return word.find() ? word.group() : "";
    }

    private List<String> completions() {
        String typed = lastWord();
        return vocabulary.stream()
                .filter(name -> !typed.isEmpty()
                        && name.length() > typed.length()
                        && name.regionMatches(true, 0, typed, 0, typed.length()))
                .limit(MOST_OFFERS)
                .toList();
    }

    private void offer() {
        List<String> names = completions();
        say(names.isEmpty() ? "" : "Tab: " + String.join("   ", names), "muted");
    }

    private boolean complete() {
        List<String> names = completions();
        if (!names.isEmpty()) {
            field.replaceText(field.getLength() - lastWord().length(), field.getLength(), names.getFirst());
        }
        return !names.isEmpty();
    }

    private void say(String text, String tone) {
        hint.setText(text);
        hint.getStyleClass().removeAll("muted", "danger");
        Widgets.setShown(Widgets.styled(hint, tone), !text.isEmpty());
    }
}
